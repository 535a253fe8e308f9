"""The test kit for makers: a whole table on emulated hardware and a virtual clock."""

from pi_app.app.virtual_phone import Refused, VirtualPhone
from pi_app.app.virtual_table import Screen, VirtualTable
from pi_app.seats import PUBLIC

__all__ = ["PUBLIC", "Refused", "Screen", "VirtualPhone", "VirtualTable"]
