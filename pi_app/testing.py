"""The test kit for makers: a whole table on emulated hardware and a virtual clock."""

from pi_app.app.virtual_phone import VirtualPhone
from pi_app.app.virtual_table import Screen, VirtualTable
from pi_app.seats import PUBLIC
from pi_app.table.effects import Refused

__all__ = ["PUBLIC", "Refused", "Screen", "VirtualPhone", "VirtualTable"]
