"""What the tests share: fakes, harnesses and the simulator."""
