/* The most loads and minimums of doubles that one core does in a second, with all data in its
 * nearest cache and no branch to guess. */
#include <stdio.h>
#include <time.h>

enum { WIDTH = 32, COUNT = 2048, REPEATS = 200000 };
static double data[COUNT] __attribute__((aligned(64)));

int main(void) {
  double best[WIDTH], sum = 0;
  for (int i = 0; i < COUNT; i++) data[i] = i * 7 % 13;
  for (int lane = 0; lane < WIDTH; lane++) best[lane] = 99;
  clock_t start = clock();
  for (int repeat = 0; repeat < REPEATS; repeat++) {
    __asm__ volatile("" : : "r"(data) : "memory"); /* The data may have changed. */
    for (int row = 0; row < COUNT; row += WIDTH)
      for (int lane = 0; lane < WIDTH; lane++)
        best[lane] = best[lane] < data[row + lane] ? best[lane] : data[row + lane];
  }
  double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
  for (int lane = 0; lane < WIDTH; lane++) sum += best[lane];
  printf("%g %g\n", (double)COUNT * REPEATS / seconds, sum);
}
