// The package's own files, in the shape of an exported module, with head-to-head play beside them.

import { createBox } from "../../js/src/index.js";

export * from "../../js/src/index.js";
export * as versus from "../../js/src/versus/index.js";
export default createBox();
