"""The running table: it joins the devices, the store and the table, in real or virtual time."""
