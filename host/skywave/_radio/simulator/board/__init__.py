"""Stand-ins for the ESP32's own modules. They run in a process of their own, on MicroPython or CPython."""
