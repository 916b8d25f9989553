"""What is built on the solver and the simulator: index plays, count systems and plans."""
