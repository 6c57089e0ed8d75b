"""A reporter that keeps what it is told."""

from skywave._support.progress import Reporter


class Notes(Reporter):
    def __init__(self):
        self.notes = []
        self.warnings = []

    def note(self, message):
        self.notes.append(message)

    def warn(self, message):
        self.warnings.append(message)
