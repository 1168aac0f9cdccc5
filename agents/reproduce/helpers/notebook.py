"""Runs a notebook in place, from a fresh kernel and in order. The kernel starts in the working folder."""
import os
import sys

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

path = sys.argv[1]
notebook = nbformat.read(path, as_version=4)
cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
for cell in cells:
    cell.outputs, cell.execution_count = [], None
started = []
# A notebook names the kernel of its author's machine.
stated = notebook.metadata.get("kernelspec", {})
language = (stated.get("language") or notebook.metadata.get("language_info", {}).get("name") or "python").lower()
kernel = "ir" if language == "r" else "python3" if language.startswith("python") else stated.get("name", language)
resources = {"metadata": {"path": os.getcwd()}}
client = NotebookClient(notebook, kernel_name=kernel, timeout=None, record_timing=False, resources=resources)
client.on_cell_execute = lambda cell, cell_index: started.append(cell)
failure = None
try:
    client.execute()
except CellExecutionError:
    errors = [output for output in started[-1].outputs if output.output_type == "error"]
    failure = "".join("\n".join(e.traceback + ["%s: %s" % (e.ename, e.evalue)]) for e in errors[-1:])
except DeadKernelError:
    failure = "DeadKernelError: the kernel died"
for cell in cells:
    for output in cell.outputs:
        if output.output_type == "stream":
            sys.stdout.write(output.text)
if failure is not None:
    number = next((n for n, cell in enumerate(cells, 1) if started and cell is started[-1]), 1)
    sys.exit("\nreprojury: error in cell %d of %s\n%s" % (number, path, failure))
nbformat.write(notebook, path)
