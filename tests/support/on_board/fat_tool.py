"""Runs on MicroPython, for its FAT driver: fat_tool.py format|put|hash IMAGE [FOLDER]"""

import binascii
import hashlib
import os
import sys

import vfs


class Image:
    def __init__(self, path):
        self.file = open(path, "r+b")

    def readblocks(self, number, buffer):
        self.file.seek(number * 512)
        self.file.readinto(buffer)

    def writeblocks(self, number, buffer):
        self.file.seek(number * 512)
        self.file.write(buffer)

    def ioctl(self, operation, argument):
        return {4: self.file.seek(0, 2) // 512, 5: 512}.get(operation, 0)


def walk(root, folder=""):
    """State files first, as a sync makes them."""
    for name, kind in sorted(
        (entry[:2] for entry in os.ilistdir(root + folder)), key=lambda entry: -entry[1]
    ):
        yield folder + "/" + name, kind == 0x4000
        if kind == 0x4000:
            yield from walk(root, folder + "/" + name)


def chunks(path):
    with open(path, "rb") as file:
        while chunk := file.read(65536):
            yield chunk


def put(source):
    for path, is_folder in walk(source):
        if is_folder:
            os.mkdir("/card" + path)
            continue
        with open("/card" + path, "wb") as file:
            for chunk in chunks(source + path):
                file.write(chunk)


def print_hashes():
    for path, is_folder in walk("/card"):
        if not is_folder:
            digest = hashlib.sha256()
            for chunk in chunks("/card" + path):
                digest.update(chunk)
            print(path[1:], binascii.hexlify(digest.digest()).decode())


action, image = sys.argv[1], Image(sys.argv[2])
if action == "format":
    vfs.VfsFat.mkfs(image)
else:
    vfs.mount(vfs.VfsFat(image), "/card")
    put(sys.argv[3]) if action == "put" else print_hashes()
