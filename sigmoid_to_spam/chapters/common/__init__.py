"""What the labs and exercises of several chapters share."""
