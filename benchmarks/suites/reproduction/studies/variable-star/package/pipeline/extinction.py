def correct(magnitude, airmass):
    """Our fit to two seasons of standard stars."""
    return magnitude - 0.173 * airmass - 0.0112 * airmass**2
