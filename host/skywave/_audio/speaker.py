# MOVED
from skywave._audio.speech import Speech as Speaker
from skywave._audio.speech import speak_lines, speak_text

__all__ = ["Speaker", "speak_lines", "speak_text"]
