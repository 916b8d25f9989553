"""`python -m upcard.jit.compiler KERNEL TARGET` writes a kernel's code to stdout."""

import gc
import sys
from pkgutil import resolve_name

if __name__ == "__main__":
    gc.disable()  # it would take a fifth of the time, and this process is short-lived
    from upcard.jit.compiler.targets import code_for

    output, sys.stdout = sys.stdout.buffer, sys.stderr
    output.write(code_for(resolve_name(sys.argv[1]), sys.argv[2]))
    output.flush()
    gc.freeze()  # spares a last collection on the way out
