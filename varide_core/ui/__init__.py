"""The web server and the pieces that pages share."""
