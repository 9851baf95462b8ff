// Written by tools/javascript_data.py from the Python library. Make changes there.

/** @type {Record<string, object>} */
export const PRESETS = {
  "standard": {},
  "1-10": {"tiles":10},
  "1-12": {"tiles":12},
  "simple": {"moves":"simple"},
  "thai": {"one_die":"never","moves":"thai"},
  "the-300": {"tiles":24,"dice":4},
  "double-shutter": {"rows":2,"one_die":"optional-low-total"},
  "2-to-go": {"opening_tile":2},
  "3-to-go": {"opening_tile":3},
  "unlucky-seven": {"unlucky":[7]},
  "high-rollers": {"one_die":"never","doubles_earn_life":true},
  "arithmetic": {"tiles":10,"one_die":"never","max_tiles":1,"operations":["sum","difference","product","quotient"]},
};
