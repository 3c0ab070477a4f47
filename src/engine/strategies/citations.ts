export const berry = "Berry, Chen, Zame, Heath and Shepp (1997), *Bandit problems with infinitely many arms*";
export const linShiau =
  "Lin and Shiau (2000), *Some optimal strategies for bandit problems with beta prior distributions*";
export const report = "The unsigned report that introduces the empirical non-recalling m-run strategy";
export const chanHu = "Chan and Hu, who introduced the confidence bound target (CBT)";
export const bayati =
  "Bayati, Hamidi, Johari and Khosravi (2020), *The unreasonable effectiveness of greedy algorithms in multi-armed bandit with many arms*";
export const bradt =
  "Bradt, Johnson and Karlin (1956), *On sequential designs for maximizing the sum of n observations*";
