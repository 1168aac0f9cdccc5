"""Records a script that fails under subprocess. Started by sys.executable, it passes none of our stand-ins."""
import os
import subprocess


def _watch(handle):
    def watched(self, *args, **options):
        handle(self, *args, **options)
        words = getattr(self, "args", None)
        words = [str(word) for word in words] if isinstance(words, (list, tuple)) else []
        if (self.returncode or 0) > 0 and any(word.endswith((".py", ".sh")) for word in words[:3]):
            if os.path.basename(words[0]).startswith(("python", "bash", "sh")) and "REPROJURY_FAILURES" in os.environ:
                with open(os.environ["REPROJURY_FAILURES"], "a") as failures:
                    command = " ".join([os.path.basename(words[0])] + words[1:]).split("\n")[0]
                    failures.write("reprojury: exit %d: %s\n" % (self.returncode, command))

    return watched


if hasattr(subprocess.Popen, "_handle_exitstatus"):
    subprocess.Popen._handle_exitstatus = _watch(subprocess.Popen._handle_exitstatus)
