"""Every bound on what browsers can make this machine hold or do. docs/web.md lists them."""

PORTS = range(21722, 21726)  # few and fixed, so a firewall can name them

MAX_CONNECTIONS = 256
MAX_CONNECTIONS_PER_ADDRESS = 96
REQUEST_SECONDS = 30.0  # the life of a connection that does not become a page's socket

MAX_BROWSERS = 32  # served at once
MAX_REMEMBERED_BROWSERS = 256  # with a folder on the disk
MAX_PAGES_PER_BROWSER = 4
MAX_SEATS = 16  # spectators included

MAX_MESSAGE_BYTES = 4096
MESSAGES_PER_SECOND = 20
MESSAGE_BURST = 60

HEARTBEAT_SECONDS = 1.5
SILENCE_SECONDS = 5.0  # then a page counts as closed
AWAY_SECONDS = 1.0  # with no page, before the table is told; a reload is quicker
FORGET_SECONDS = 3600.0  # with no page, before a seat is closed until its browser returns
RESUME_SECONDS = 600.0  # a seat played this lately is resumed at start, without its browser
