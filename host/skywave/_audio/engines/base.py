# MOVED
from skywave._speech.engine import Take as Take
