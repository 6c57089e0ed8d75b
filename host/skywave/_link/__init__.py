"""Sync over a folder, serial and Wi-Fi, and flashing."""
