"""An AI radio station that lives in a real radio."""
