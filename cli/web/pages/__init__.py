"""What a browser can be shown. Each page describes itself as data, which the script draws."""
