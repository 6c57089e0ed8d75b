"""From a blank board to a working radio."""
