"""This keeps a former name, until its last user has moved."""

from pi_app.doctor.emulated_operator import EmulatedOperator

Robot = EmulatedOperator
