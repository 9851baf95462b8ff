// Written by tools/javascript_data.py from the Python library. Make changes there.

export const FAR = 50.0;
export const FIT_TOLERANCE = 1e-12;
export const HEADROOM = 1.5;
export const LEVEL_TOLERANCE = 1e-09;
export const MOST_LOST = 20;
export const MOST_NAMES_SHOWN = 8;
export const MOST_STEPS = 200;
export const TOLERANCE = 1e-12;
export const TOP = 10;
export const UNSEEN_SLIPS = 3;
export const WEAK_TO_STRONG = [0.0,0.5,0.8];
