"""The subcommands of `varide`."""
