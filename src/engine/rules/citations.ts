export const berry = "Berry, Chen, Zame, Heath and Shepp (1997), *Bandit problems with infinitely many arms*";
export const linShiau =
  "Lin and Shiau (2000), *Some optimal strategies for bandit problems with beta prior distributions*";
export const report = "The unsigned report that introduces the empirical non-recalling m-run strategy";
export const chanHu = "Chan and Hu, who introduced the confidence bound target (CBT)";
