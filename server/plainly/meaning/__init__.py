"""The meaning check: does a rewrite, ours or anyone's, still say what its source says?"""

from plainly.meaning.checking import KINDS, check, check_all, check_rules, split_faults
from plainly.meaning.verdict import Reason, Verdict

__all__ = ["KINDS", "Reason", "Verdict", "check", "check_all", "check_rules", "split_faults"]
