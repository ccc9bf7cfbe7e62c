#pragma once

int random_below(int bound);
void random_permutation(int *items, int count);
