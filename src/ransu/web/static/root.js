// The site's root leads to the language last used, or else the browser's.

import { recall } from "./keep.js";

location.replace(`${recall("lang") ?? (navigator.language.startsWith("ja") ? "ja" : "en")}/`);
