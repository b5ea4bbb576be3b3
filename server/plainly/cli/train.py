from plainly.cli import Commands

command = Commands("train", package="plainly.lab.training.commands", help="Train one of Plainly's models.")
