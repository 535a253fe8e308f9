"""This keeps a former name, until its last user has moved."""

from pi_app.doctor.guided import GuidedTest

Walk = GuidedTest
