"""The drivers fill the roles in `pi_app.devices.roles`, through the hardware libraries."""
