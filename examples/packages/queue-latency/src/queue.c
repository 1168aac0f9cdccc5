#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(int argc, char **argv) {
  if (argc != 3) return 1;
  double load = atof(argv[1]);
  long steps = atol(argv[2]), waiting = 0, total = 0;
  srand(time(NULL));
  for (long step = 0; step < steps; step++) {
    if (rand() < load / 2 * RAND_MAX) waiting++;
    if (waiting > 0 && rand() < RAND_MAX / 2) waiting--;
    total += waiting;
  }
  printf("%.2f,%.3f\n", load, (double)total / steps);
  return 0;
}
