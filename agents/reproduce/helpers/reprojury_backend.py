"""Matplotlib without a display. Under plain Agg, show() leaves the figures open, and the next plot lands on the last."""
from matplotlib import is_interactive
from matplotlib._pylab_helpers import Gcf
from matplotlib.backends.backend_agg import *
from matplotlib.backends.backend_agg import FigureCanvasAgg as FigureCanvas


def show(*args, **options):
    block = options.get("block", args[0] if args else None)
    if block or (block is None and not is_interactive()):
        Gcf.destroy_all()
