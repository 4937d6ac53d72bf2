"""Where each platform starts: it assembles a device and hands it to the screens."""
