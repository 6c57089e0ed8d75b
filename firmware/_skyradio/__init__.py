"""The radio's firmware. Private: only the card format and the wire protocol are kept stable."""
