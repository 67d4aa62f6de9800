// gas-fetch-with-retry 3.0.0. @generated from TypeScript: do not edit. The licences are at the end.

/**
 * This asks Google for the current spreadsheet only, for the whole script. Delete it if your own code opens others.
 * @OnlyCurrentDoc
 */

/** Sheets calls this when the spreadsheet is opened. If you have an onOpen of your own, call addApiMenu() from it. */
function onOpen() { return ApiMenu_().onOpen(); }

/** Adds the menu "API" to the spreadsheet. */
function addApiMenu() { return ApiMenu_().addApiMenu(); }

/** Runs the jobs in the tab "API jobs" that are due. The schedule's trigger calls it. */
function runApiJobs() { return ApiMenu_().runApiJobs(); }

/** The menu item "New import". */
function apiMenuNewImport() { return ApiMenu_().apiMenuNewImport(); }

/** The menu item "Store an API key". */
function apiMenuStoreKey() { return ApiMenu_().apiMenuStoreKey(); }

/** The menu item "Run selected jobs". */
function apiMenuRunSelected() { return ApiMenu_().apiMenuRunSelected(); }

/** The menu item "Turn the schedule on or off". */
function apiMenuSwitchSchedule() { return ApiMenu_().apiMenuSwitchSchedule(); }

function ApiMenu_() {
if (ApiMenu_.functions) return ApiMenu_.functions;
var bundle = (() => {
  var __defProp = Object.defineProperty;
  var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
  var __getOwnPropNames = Object.getOwnPropertyNames;
  var __hasOwnProp = Object.prototype.hasOwnProperty;
  var __export = (target, all) => {
    for (var name in all)
      __defProp(target, name, { get: all[name], enumerable: true });
  };
  var __copyProps = (to, from, except, desc) => {
    if (from && typeof from === "object" || typeof from === "function") {
      for (let key of __getOwnPropNames(from))
        if (!__hasOwnProp.call(to, key) && key !== except)
          __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
    }
    return to;
  };
  var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

  // <stdin>
  var stdin_exports = {};
  __export(stdin_exports, {
    addApiMenu: () => addApiMenu,
    apiMenuNewImport: () => apiMenuNewImport,
    apiMenuRunSelected: () => apiMenuRunSelected,
    apiMenuStoreKey: () => apiMenuStoreKey,
    apiMenuSwitchSchedule: () => apiMenuSwitchSchedule,
    onOpen: () => onOpen,
    runApiJobs: () => runApiJobs
  });

  // global:FetchWithRetry.js
  var fetchPages = (...args) => globalThis.fetchPages(...args);
  var syncToSheet = (...args) => globalThis.syncToSheet(...args);
  var fillSheet = (...args) => globalThis.fillSheet(...args);
  var apiKeysIn = (...args) => globalThis.apiKeysIn(...args);

  // src/menu/address.ts
  var ADDRESS = /^(https?:\/\/)(?:([^/?#]*)@)?([^/?#\s]+)([^?#]*)(?:\?([^#]*))?(#.*)?$/i;
  var MORE_THAN_ADDRESS = /^curl\b|\s(-[a-zA-Z]\s|--[a-z]|\\|HTTP\/\d|(Authorization|[A-Za-z]+-[\w-]+): )|[\r\n]/;
  var LONG_VALUE = /^(?=.*\d)[\w.:~+/=%-]{16,}$/;
  var basic = (value) => ({
    place: "basic",
    name: "",
    value: value.includes(":") ? value : `${value}:`
  });
  var withScheme = (typed) => /^[\w-]+(\.[\w-]+)+([/?:]|$)/.test(typed) ? `https://${typed}` : typed;
  var keysInPair = (pair) => Object.entries(apiKeysIn(`https://example.com/?${pair}`)).map(([name, value]) => ({ place: "query", name, value }));
  var decoded = (text) => text.replace(/(%[\da-f]{2})+/gi, decodeURIComponent);
  function pairsOf(url) {
    var _a, _b;
    return ((_b = (_a = ADDRESS.exec(url)) == null ? void 0 : _a[5]) != null ? _b : "").split(/&(?:amp;)?/).filter((pair) => pair !== "");
  }
  function withPairs(url, pairs) {
    var _a;
    const [, scheme, , host, path, , fragment = ""] = (_a = ADDRESS.exec(url)) != null ? _a : [];
    return `${scheme}${host}${path}${pairs.length > 0 ? `?${pairs.join("&")}` : ""}${fragment}`;
  }
  function parseAddress(typed) {
    var _a, _b;
    if (MORE_THAN_ADDRESS.test(typed)) {
      throw new Error(
        "That is more than an address. Paste only the part that starts with https://. The key comes later."
      );
    }
    const text = withScheme(typed.replace(/^GET\s+/, "").replace(/^[<'`](.*)[>'`]$/, "$1"));
    const [, , signIn, host, path = ""] = (_a = ADDRESS.exec(text)) != null ? _a : [];
    if (!host) throw new Error("That is not a web address. It should look like https://api.example.com/orders");
    const [blank] = (_b = /\{.*?\}+|<.*?>/.exec(host + path)) != null ? _b : [];
    if (blank) throw new Error(`Put your own value in place of ${blank}, with no brackets around it.`);
    const keys = [...pairsOf(text).flatMap(keysInPair), ...signIn ? [basic(decoded(signIn))] : []];
    const kept = pairsOf(text).filter((pair) => keysInPair(pair).length === 0);
    const address = { url: withPairs(text, kept), host: host.toLowerCase().replace(/:443$/, ""), keys };
    if (keys.length > 0) checkIsEncrypted(address);
    return address;
  }
  function checkIsEncrypted({ url }) {
    if (/^https:/i.test(url)) return;
    throw new Error(
      "An API key is sent only to an address that starts with https://, so that nobody can read it on the way."
    );
  }
  function placesIn({ url, keys }, key) {
    const named = pairsOf(url).flatMap((pair) => keysInPair(`${pair.split("=")[0]}=${encodeURIComponent(key)}`));
    return [...keys.map((old) => old.place === "basic" ? basic(key) : { ...old, value: key }), ...named];
  }
  function withKey({ url, host, keys }, key) {
    const pairs = pairsOf(url).filter((pair) => key.place !== "query" || pair.split("=")[0] !== key.name);
    const others = keys.filter(({ place, name }) => place !== key.place || name !== key.name);
    return { url: withPairs(url, pairs), host, keys: [...others, key] };
  }
  function longValuesIn({ url }) {
    var _a, _b;
    const inPath = ((_b = (_a = ADDRESS.exec(url)) == null ? void 0 : _a[4]) != null ? _b : "").split("/").filter((value) => LONG_VALUE.test(value));
    const inQuery = pairsOf(url).filter((pair) => LONG_VALUE.test(pair.replace(/^[^=]*=/, "")));
    return [
      ...inQuery.map((pair) => {
        var _a2, _b2;
        const [, name = "", value = pair] = (_b2 = (_a2 = /^([^=]+)=(.*)/.exec(pair)) == null ? void 0 : _a2.map(decoded)) != null ? _b2 : [];
        const others = pairsOf(url).filter((other) => other !== pair);
        return {
          value,
          key: name ? { place: "query", name, value } : void 0,
          without: withPairs(url, others)
        };
      }),
      ...inPath.map((value) => ({ value, without: url.replace(value, "x") }))
    ];
  }

  // src/menu/dialogs.ts
  var Cancelled = class extends Error {
  };
  function tell(title, message) {
    const ui = SpreadsheetApp.getUi();
    ui.alert(title, message, ui.ButtonSet.OK);
  }
  function expectButton(pressed, ...wanted) {
    if (!wanted.includes(pressed)) throw new Cancelled();
  }
  function confirm(title, question) {
    const ui = SpreadsheetApp.getUi();
    expectButton(ui.alert(title, question, ui.ButtonSet.YES_NO), ui.Button.YES);
  }
  function askYesNoCancel(title, question) {
    const ui = SpreadsheetApp.getUi();
    const pressed = ui.alert(title, question, ui.ButtonSet.YES_NO_CANCEL);
    expectButton(pressed, ui.Button.YES, ui.Button.NO);
    return pressed === ui.Button.YES;
  }
  var cleaned = (text) => text.replace(/\u00a0/g, " ").replace(/^[\s\u200b"\u201c\u2018\u201e]+|[\s\u200b"\u201d\u2019\u201c]+$/g, "");
  function ask(title, question, parse) {
    const ui = SpreadsheetApp.getUi();
    for (let complaint = ""; ; ) {
      const response = ui.prompt(title, complaint + question, ui.ButtonSet.OK_CANCEL);
      expectButton(response.getSelectedButton(), ui.Button.OK);
      try {
        return parse(cleaned(response.getResponseText()));
      } catch (error) {
        complaint = `${error.message}

`;
      }
    }
  }

  // src/menu/tabs.ts
  var JOBS_TAB = {
    name: "API jobs",
    headings: ["On", "Sheet", "Kind", "URL", "Schedule", "Status", "Last run"]
  };
  var RUNS_TAB = {
    name: "API runs",
    headings: ["Time", "Job", "Result", "Added", "Changed", "Removed", "Warnings"]
  };
  var LONGEST_TEXT = 1200;
  var comparable = (name) => String(name).trim().replace(/\s+/g, " ").toLowerCase();
  var isOwnTab = (name) => [JOBS_TAB, RUNS_TAB].some((tab) => comparable(tab.name) === comparable(name));
  var shortened = (text) => text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 3)}...` : text;
  var asEntered = (value) => typeof value === "string" && value !== "" ? `'${value}` : value;
  var cellText = (cell) => cell instanceof Date ? cell.toISOString().slice(0, 19) : String(cell != null ? cell : "");
  var TabContents = class _TabContents {
    /** `values` are those of an earlier reading. */
    constructor(sheet, values) {
      this.sheet = sheet;
      this.range = sheet.getDataRange();
      [this.headings = [], ...this.rows] = values != null ? values : this.range.getValues();
    }
    get isEmpty() {
      return this.rows.length === 0 && this.headings.every((heading) => heading === "");
    }
    /** From 0, or -1. */
    columnOf(heading) {
      return this.headings.findIndex((cell) => comparable(cell) === comparable(heading));
    }
    /** Both count from 0. */
    cellAt(row, column) {
      var _a, _b;
      return (_b = (_a = row === 0 ? this.headings : this.rows[row - 1]) == null ? void 0 : _a[column]) != null ? _b : "";
    }
    isRepeated(heading) {
      return this.headings.filter((cell) => comparable(cell) === comparable(heading)).length > 1;
    }
    withColumnAfter(existing, heading) {
      const column = this.columnOf(existing) + 1;
      this.sheet.insertColumnAfter(column);
      this.sheet.getRange(2, column + 1, this.sheet.getMaxRows() - 1, 1).clearFormat();
      this.sheet.getRange(1, column + 1).setValue(heading);
      return new _TabContents(this.sheet);
    }
    /** Adds a row at the bottom in one step, so that it cannot land on a row that a person is moving. */
    append(cells) {
      const row = this.headings.map(() => "");
      for (const [heading, value] of Object.entries(cells)) row[this.columnOf(heading)] = asEntered(value);
      this.sheet.appendRow(row);
    }
  };
  function checkHeadings(contents, { name, headings }) {
    const missing = headings.find((heading) => contents.columnOf(heading) < 0);
    if (missing !== void 0) {
      throw new Error(
        `The tab "${name}" has no column headed "${missing}". Put that heading back in row 1. If the tab is one of your own, rename it, since the API menu needs that name.`
      );
    }
    const repeated = headings.find((heading) => contents.isRepeated(heading));
    if (repeated === void 0) return contents;
    throw new Error(`The tab "${name}" has two columns headed "${repeated}". Delete one, or put # before its heading.`);
  }
  function readOwnTab(spreadsheet, tab) {
    const sheet = spreadsheet.getSheetByName(tab.name);
    const contents = sheet && new TabContents(sheet);
    return contents && !contents.isEmpty ? checkHeadings(contents, tab) : void 0;
  }
  function readOrCreateOwnTab(spreadsheet, tab) {
    var _a;
    const existing = readOwnTab(spreadsheet, tab);
    if (existing) return existing;
    const sheet = (_a = spreadsheet.getSheetByName(tab.name)) != null ? _a : spreadsheet.insertSheet(tab.name, spreadsheet.getNumSheets());
    sheet.appendRow(tab.headings);
    sheet.getRange(1, 1, 1, tab.headings.length).setFontWeight("bold");
    sheet.setFrozenRows(1);
    return new TabContents(sheet);
  }

  // src/menu/errors.ts
  var NO_PERMISSION = "A permission was not granted. Choose any item of the API menu, and tick every box when Google asks.";
  function checkLibrary() {
    if ("apiKeysIn" in globalThis) return;
    throw new Error(
      "The library's file is missing, or is older than this menu. In Extensions > Apps Script, paste FetchWithRetry.js beside ApiMenu.js, and save."
    );
  }
  function checkPermissions() {
    const status = ScriptApp.getAuthorizationInfo(ScriptApp.AuthMode.FULL).getAuthorizationStatus();
    if (status === ScriptApp.AuthorizationStatus.REQUIRED) throw new MissingPermission(NO_PERMISSION);
  }
  var MissingPermission = class extends Error {
  };
  function isRefusedKey(error) {
    const { status, kind } = Object(error);
    return kind === "http" && (status === 401 || status === 403);
  }
  var UNKNOWN_OPTION = /Unknown option "(\w+)"\.( Did you mean "\w+"\?)?/;
  var ADVISES_OPTION = /\b([Pp]ass \w+(:| with)|[Ss]et (the option )?"\w+")/;
  var HOW_TO_SET_OPTION = `To pass or set an option, add a column with its name to the tab "${JOBS_TAB.name}", and type the value in the job's row.`;
  function inPlainWords(message) {
    var _a;
    const [, heading, suggestion = ""] = (_a = UNKNOWN_OPTION.exec(message)) != null ? _a : [];
    if (heading) {
      return `The heading "${heading}" is not an option of this kind of job.${suggestion} For remarks of your own, put # before the heading.`;
    }
    const plain = message.replace(/^(?:syncToSheet|fillSheet): (.)/, (_, first) => first.toUpperCase()).replace(/\b(?:GET|POST|PUT|PATCH|DELETE) https?:\/\/(\S+)/g, "The request to $1").replace("HTTP 200, ", "").replace(/\bHTTP (\d{3})/, "the API answered with code $1").replace(/ The API's key is missing or refused\. It goes under .*? header Authorization"\./, "").replace(", or raise deadlineSeconds", "");
    return ADVISES_OPTION.test(plain) ? `${plain} ${HOW_TO_SET_OPTION}` : plain;
  }
  var messageOf = (error) => {
    var _a;
    return inPlainWords(String((_a = Object(error).message) != null ? _a : error));
  };
  function explain(error) {
    if (!isRefusedKey(error)) return messageOf(error);
    return `The API did not let us in. If its key is new or has expired, choose API > Store an API key. Details: ${messageOf(error)}`;
  }
  function troubleWith(work) {
    try {
      work();
      return [];
    } catch (error) {
      return [explain(error)];
    }
  }

  // src/menu/api-key.ts
  var FOR_A_TRIAL = { maxAttempts: 2, timeoutSeconds: 60, onRetry: () => {
  } };
  var CHOICE_OF_LISTS = /Set "items" to (".*"), or to "\$"/;
  var KEY_IN_PATH = "Nothing was imported. A key in that part of an address cannot be stored, and would show in a cell. Most APIs also take it in another way: choose New import again with the address that their manual gives for that.";
  var header = (name, value) => ({ place: "header", name, value });
  var propertyOf = (host, { place, name }) => `${host} ${place} ${name}`.trim();
  function optionsWith(keys) {
    var _a, _b;
    const valuesIn = (wanted) => Object.fromEntries(keys.filter(({ place }) => place === wanted).map(({ name, value }) => [name, value]));
    const [user, ...password] = (_b = (_a = valuesIn("basic")[""]) == null ? void 0 : _a.split(":")) != null ? _b : [];
    const auth = user === void 0 ? void 0 : { user, password: password.join(":") };
    return { headers: valuesIn("header"), query: valuesIn("query"), ...auth && { auth } };
  }
  function tryFirstPage({ url, keys }, options) {
    try {
      const [page] = Array.from(fetchPages(url, { ...FOR_A_TRIAL, ...options, ...optionsWith(keys), maxPages: 1 }));
      return { page };
    } catch (error) {
      return { error };
    }
  }
  var listsOffered = ({ message = "" }) => {
    var _a;
    return (_a = CHOICE_OF_LISTS.exec(message)) == null ? void 0 : _a[1];
  };
  var mayBeRefusal = (error) => error.status !== void 0 && !error.retryable;
  function tryKeys(address) {
    const { error } = tryFirstPage(address);
    if (!error || listsOffered(error)) return "accepted";
    return isRefusedKey(error) || mayBeRefusal(error) ? "refused" : "unclear";
  }
  function placePastedWith(text) {
    var _a;
    const [, name, value = ""] = (_a = /^([\w-]+): +(.+)$/.exec(text)) != null ? _a : [];
    if (name) return header(name, value);
    return /^\w+ \S/.test(text) ? header("Authorization", text) : keysInPair(text)[0];
  }
  function likelyPlaces(address, key) {
    const pasted = placePastedWith(key);
    if (pasted) return [pasted];
    const usual = [header("Authorization", `Bearer ${key}`), header("X-API-Key", key), header("Authorization", key)];
    return [...placesIn(address, key), ...usual, basic(key)];
  }
  function parsePlace(line, key) {
    var _a, _b;
    const [, parameter] = (_a = /^[?&]?([\w.$[\]-]+)=KEY$/i.exec(line)) != null ? _a : [];
    if (parameter) return { place: "query", name: parameter, value: key };
    const [, name, prefix] = (_b = /^([\w-]+) ?: ?(.*)KEY$/i.exec(line)) != null ? _b : [];
    if (name) return header(name, `${prefix}${key}`);
    if (/^basic$/i.test(line)) return basic(key);
    throw new Error("That does not look like one of the examples. End it with the word KEY, not with the key itself.");
  }
  function askForPlace(title, preface, key) {
    const question = `${preface}Where does this API want its key? Its manual shows that, usually under "Authentication". Type it here, with the word KEY in place of your key. For example:

Authorization: Bearer KEY
X-Auth-Token: KEY
api_key=KEY

For a user name and password, type: basic`;
    return ask(title, question, (line) => parsePlace(line, key));
  }
  function askForKey(title, address, preface = "") {
    var _a, _b;
    checkIsEncrypted(address);
    const question = `${preface}Paste your API key for ${address.host}. That is a long password, also called a token, which you get from your account there. For a user name and password, type them as name:password

It is kept in this spreadsheet's script settings, not in a cell. Anyone who may edit the spreadsheet can see it there.`;
    const key = ask(title, question, (text) => {
      if (/^[ -~]+$/.test(text)) return text;
      throw new Error("A key is one line of plain letters, digits and signs. Copy it again.");
    });
    if (tryKeys(address) !== "refused") return withKey(address, (_a = placePastedWith(key)) != null ? _a : askForPlace(title, "", key));
    const works = (candidate) => tryKeys(withKey(address, candidate)) === "accepted";
    const notFound = "The key did not work in any usual place. If it may be mistyped, press Cancel and start again.\n\n";
    return withKey(address, (_b = likelyPlaces(address, key).find(works)) != null ? _b : askForPlace(title, notFound, key));
  }
  function withoutUnnamedKey(title, address) {
    const values = address.keys.length > 0 ? [] : longValuesIn(address);
    if (values.length === 0 || tryKeys(address) !== "accepted") return address;
    for (const { value, key, without } of values) {
      if (tryKeys({ ...address, url: without }) === "accepted") continue;
      const question = `The address holds a long value, which ends in "${value.slice(-4)}". Is that an API key or a token?`;
      if (!askYesNoCancel(title, question)) continue;
      if (!key) throw new Error(KEY_IN_PATH);
      checkIsEncrypted(address);
      return { ...address, url: without, keys: [key] };
    }
    return address;
  }
  var slotOf = (property) => comparable(property).replace(/^https:\/\//, "").replace(/ basic$/, " header authorization");
  function replacedBy({ host, keys }) {
    const stored = Object.entries(PropertiesService.getScriptProperties().getProperties());
    const replaces = (key, property, value) => slotOf(property) === slotOf(propertyOf(host, key)) && value !== key.value;
    return stored.filter((entry) => keys.some((key) => replaces(key, ...entry))).map(([property]) => property);
  }
  function confirmReplacing(title, address) {
    if (replacedBy(address).length === 0) return;
    confirm(
      title,
      `Another key is stored for ${address.host}. Replace it? Every job and formula for that API will use the new one.`
    );
  }
  function storeKeys(address) {
    const store = PropertiesService.getScriptProperties();
    for (const key of address.keys) store.setProperty(propertyOf(address.host, key), key.value);
    for (const property of replacedBy(address)) store.deleteProperty(property);
  }
  function storeApiKey() {
    const title = "Store an API key";
    const question = "Paste an address that needs the key, such as https://api.example.com/orders";
    const typed = ask(title, question, parseAddress);
    const address = typed.keys.length > 0 ? typed : askForKey(title, typed);
    if (tryKeys(address) === "refused") {
      const reasons = "The key may be mistyped or have expired, the address may be wrong, or the API may need a second key.";
      confirm(title, `That key did not work at ${address.host}. ${reasons} Store it anyway?`);
    }
    confirmReplacing(title, address);
    storeKeys(address);
    tell(title, `The key is stored. Jobs and formulas send it to ${address.host}, and nowhere else.`);
  }

  // src/menu/history.ts
  var FORMAT = 1;
  var JOB_PREFIX = "fwr:menu:job:";
  var SCHEDULE_KEY = "fwr:menu:schedule";
  var DRAWING_PREFIX = "fwr:menu:drawing:";
  var PIECE_LENGTH = 2200;
  var KEEP_UNLISTED_MS = 30 * 24 * 36e5;
  var statusText = ({ result, warnings }) => warnings ? `${result} Worth a look: ${warnings}` : result;
  function withTimes(key, value) {
    const cell = this[key];
    return cell instanceof Date ? { time: cell.getTime() } : value;
  }
  var withDates = (_, value) => Object(value).time === void 0 ? value : new Date(Object(value).time);
  var History = class {
    constructor(spreadsheet) {
      this.store = PropertiesService.getDocumentProperties();
      this.lastRuns = /* @__PURE__ */ new Map();
      this.spreadsheetId = spreadsheet.getId();
      const stored = this.store.getProperties();
      this.drawingKeys = Object.keys(stored).filter((key) => key.startsWith(DRAWING_PREFIX));
      const pieces = this.drawingKeys.map((_, index) => stored[DRAWING_PREFIX + index]);
      if (pieces[0]) this.drawing = this.parse(pieces.join("").split("\n")[0]);
      for (const [key, text] of Object.entries(stored)) {
        if (key === SCHEDULE_KEY) this.scheduleOwner = this.parse(text);
        const lastRun = key.startsWith(JOB_PREFIX) ? this.parse(text) : void 0;
        if (lastRun) this.lastRuns.set(key.slice(JOB_PREFIX.length), lastRun);
      }
    }
    saveRun(jobId, lastRun) {
      this.save(JOB_PREFIX + jobId, lastRun);
      this.lastRuns.set(jobId, lastRun);
    }
    saveScheduleOwner(owner) {
      if (owner) this.save(SCHEDULE_KEY, owner);
      else this.store.deleteProperty(SCHEDULE_KEY);
      this.scheduleOwner = owner;
    }
    saveDrawing(drawing) {
      var _a;
      const text = drawing ? `${this.textOf(drawing)}
` : "";
      const pieces = (_a = text.match(new RegExp(`.{1,${PIECE_LENGTH}}`, "gsu"))) != null ? _a : [];
      const keys = pieces.map((_, index) => DRAWING_PREFIX + index);
      if (drawing) this.store.setProperties(Object.fromEntries(keys.map((key, index) => [key, pieces[index]])));
      for (const key of this.drawingKeys.sort()) if (!keys.includes(key)) this.store.deleteProperty(key);
      [this.drawing, this.drawingKeys] = [drawing, keys];
    }
    /** A job whose tab has been filled by another since is forgotten at once, so that it is due if its row comes back. */
    forgetUnlistedJobs(listedIds, refilledTabs) {
      for (const [id, { ranAt, tab }] of this.lastRuns) {
        const isOutdated = refilledTabs.map(comparable).includes(comparable(tab)) || Date.now() - ranAt > KEEP_UNLISTED_MS;
        if (isOutdated && !listedIds.includes(id)) this.store.deleteProperty(JOB_PREFIX + id);
      }
    }
    save(key, value) {
      this.store.setProperty(key, this.textOf(value));
    }
    textOf(value) {
      return JSON.stringify({ format: FORMAT, spreadsheetId: this.spreadsheetId, value }, withTimes);
    }
    /** A copy of the spreadsheet may get these properties, but gets no trigger. So what the original stored does not count. */
    parse(text) {
      const { format, spreadsheetId, value } = JSON.parse(text, withDates);
      if (format !== FORMAT) throw new Error("A newer ApiMenu.js has been used here. Paste that one again.");
      return spreadsheetId === this.spreadsheetId ? value : void 0;
    }
  };

  // src/menu/schedule.ts
  var MINUTE_MS = 6e4;
  var HOUR_MS = 60 * MINUTE_MS;
  var DAY_MS = 24 * HOUR_MS;
  var TRIGGER_MINUTES = 10;
  var EVERY = /^every ?(\d+)? ?(min|minute|hour)s?$/;
  var DAILY = /^(?:daily |every day )?(?:at )?(\d\d?)(?:[:.]([0-5]\d))? ?(am|pm)?$/;
  function every(text) {
    var _a;
    const [, count = "1", unit] = (_a = EVERY.exec(text === "hourly" ? "every hour" : text)) != null ? _a : [];
    if (!unit) return void 0;
    const everyMs = Number(count) * (unit === "hour" ? HOUR_MS : MINUTE_MS);
    if (everyMs >= TRIGGER_MINUTES * MINUTE_MS) return { everyMs };
    throw new Error(`A job can run every ${TRIGGER_MINUTES} minutes at most.`);
  }
  function daily(text) {
    var _a;
    const [, hours, minutes, half] = (_a = DAILY.exec(text)) != null ? _a : [];
    const isTimeOfDay2 = (minutes != null ? minutes : half) !== void 0 && Number(hours) <= (half ? 12 : 23);
    if (!isTimeOfDay2) return void 0;
    const hour = half ? Number(hours) % 12 + (half === "pm" ? 12 : 0) : Number(hours);
    return { dailyAtMs: hour * HOUR_MS + Number(minutes != null ? minutes : 0) * MINUTE_MS };
  }
  function parseSchedule(typed) {
    var _a;
    const text = typed.trim().replace(/\s+/g, " ").toLowerCase();
    if (text === "") return void 0;
    const schedule = (_a = every(text)) != null ? _a : daily(text);
    if (schedule) return schedule;
    throw new Error('Write it like "daily 03:00", "every 6 hours" or "every 30 minutes", or leave it blank.');
  }
  function scheduleText(schedule) {
    if ("dailyAtMs" in schedule) return `daily ${new Date(schedule.dailyAtMs).toISOString().slice(11, 16)}`;
    const hours = schedule.everyMs / HOUR_MS;
    if (hours === 1) return "every hour";
    return Number.isInteger(hours) ? `every ${hours} hours` : `every ${schedule.everyMs / MINUTE_MS} minutes`;
  }
  var LocalClock = class {
    constructor(spreadsheet) {
      this.spreadsheet = spreadsheet;
    }
    format(time, pattern = "yyyy-MM-dd HH:mm") {
      var _a;
      (_a = this.zone) != null ? _a : this.zone = this.spreadsheet.getSpreadsheetTimeZone() || "Etc/GMT";
      return Utilities.formatDate(new Date(time), this.zone, pattern);
    }
    /** How far this clock is ahead of UTC at that time. */
    offsetAt(time) {
      return Date.parse(this.format(time, "yyyy-MM-dd'T'HH:mm:ss.SSS'Z'")) - time;
    }
  };
  var nextMultiple = (time, periodMs) => (Math.floor(time / periodMs) + 1) * periodMs;
  function nextTime(schedule, after, clock) {
    if ("everyMs" in schedule) return nextMultiple(after, schedule.everyMs);
    const offset = clock.offsetAt(after);
    const localTime = nextMultiple(after + offset - schedule.dailyAtMs, DAY_MS) + schedule.dailyAtMs;
    const byOldClock = localTime - offset;
    const byNewClock = localTime - clock.offsetAt(byOldClock);
    return byNewClock + clock.offsetAt(byNewClock) === localTime ? byNewClock : byOldClock;
  }

  // src/menu/job.ts
  var BANNER_START = "The schedule is ";
  var YES = ["true", "yes", "y", "on", "x", "1"];
  var NO = ["false", "no", "n", "off", "0", ""];
  var FORMULA_ERROR = /^(#(N\/A|NAME\?|(REF|VALUE|DIV\/0|NUM|NULL|ERROR)!)|Loading\.\.\.)$/;
  var textOf = (cell) => String(cell).trim();
  var isTimeOfDay = (cell) => cell instanceof Date && cell.getFullYear() < 1900;
  function checkIsUsable(cell) {
    if (typeof cell === "object" && !(cell instanceof Date)) throw new Error("It holds a picture.");
    if (FORMULA_ERROR.test(textOf(cell))) throw new Error(`It shows ${textOf(cell)} in place of a value.`);
  }
  function parseSwitch(cell) {
    if (![...YES, ...NO].includes(comparable(cell))) throw new Error("Tick it, or type yes or no.");
    return YES.includes(comparable(cell));
  }
  function parseKind(cell) {
    const kind = comparable(cell) || "sync";
    if (kind === "sync" || kind === "fill") return kind;
    throw new Error("Type sync (copy a list into the tab) or fill (look up each row of the tab).");
  }
  function parseTabName(cell) {
    if (cell instanceof Date) throw new Error("Sheets made a date of the tab's name. Type it again after an apostrophe.");
    const name = textOf(cell);
    if (name === "") throw new Error("Type the name of the tab that the job fills.");
    if (isOwnTab(name)) throw new Error("That tab belongs to the API menu. Type another name.");
    return name;
  }
  function parseOption(cell) {
    if (isTimeOfDay(cell)) throw new Error("Sheets made a time of it. Type it again after an apostrophe, as in '03:00.");
    if (typeof cell !== "string") return cell;
    const text = cell.trim();
    if (!/^(\{|\[\s*["{\u201c])/.test(text)) return text;
    try {
      return JSON.parse(text);
    } catch {
      throw new Error('Write it as JSON, with straight double quotes around names and text: {"name": "value"}.');
    }
  }
  function parseUrl(cell) {
    const text = withScheme(textOf(cell));
    if (text.startsWith("[")) return parseOption(text);
    if (/^https?:\/\//i.test(text)) return text;
    throw new Error("Type the API's address, which starts with https://");
  }
  function parseScheduleCell(cell) {
    if (isTimeOfDay(cell)) throw new Error('Put "daily" before the time, as in "daily 03:00".');
    return parseSchedule(textOf(cell));
  }
  var optionName = (heading) => heading.replace(/^[A-Z\s]+$/, (capitals) => capitals.toLowerCase()).replace(/\s+(\w)/g, (_, letter) => letter.toUpperCase()).replace(/^\w/, (letter) => letter.toLowerCase());
  function namesOption(heading) {
    const isFixed = JOBS_TAB.headings.some((fixed) => comparable(fixed) === comparable(heading));
    return heading !== "" && !isFixed && !heading.startsWith("#") && !heading.startsWith(BANNER_START);
  }
  var hashes = /* @__PURE__ */ new Map();
  function hashOf(value) {
    var _a;
    const { DigestAlgorithm, Charset } = Utilities;
    const text = JSON.stringify(value);
    const hash = (_a = hashes.get(text)) != null ? _a : Utilities.base64EncodeWebSafe(Utilities.computeDigest(DigestAlgorithm.SHA_256, text, Charset.UTF_8)).slice(0, 22);
    hashes.set(text, hash);
    return hash;
  }
  function jobIn(table, row, formulas) {
    var _a, _b, _c;
    const cellUnder = (heading) => {
      var _a2;
      return (_a2 = table.rows[row - 2]) == null ? void 0 : _a2[table.columnOf(heading)];
    };
    const problems = [];
    function read(heading, parse) {
      try {
        checkIsUsable(cellUnder(heading));
        return parse(cellUnder(heading));
      } catch (error) {
        problems.push(`The cell under "${heading}" needs a change. ${error.message}`);
        return void 0;
      }
    }
    const isOn = (_a = read("On", parseSwitch)) != null ? _a : false;
    const tab = (_b = read("Sheet", parseTabName)) != null ? _b : "";
    const kind = (_c = read("Kind", parseKind)) != null ? _c : "sync";
    const options = { url: read("URL", parseUrl) };
    const schedule = read("Schedule", parseScheduleCell);
    const optionHeadings = table.headings.map(textOf).filter(namesOption).sort();
    const filled = optionHeadings.filter((heading) => textOf(cellUnder(heading)) !== "");
    for (const heading of filled) options[optionName(heading)] = read(heading, parseOption);
    const repeated = optionHeadings.find((heading) => table.isRepeated(heading));
    if (repeated)
      problems.push(`The cell under "${repeated}" needs a change. Two columns have that heading: delete one.`);
    const [problem] = problems;
    const typed = ["URL", ...filled].map((heading) => [
      optionName(heading),
      formulas[table.columnOf(heading)] ? "=" : cellUnder(heading)
    ]);
    return { id: hashOf([comparable(tab), kind, typed, problem]), row, isOn, tab, kind, schedule, options, problem };
  }
  function jobsIn(table, formulas = []) {
    const columns = ["Sheet", "URL"].map((heading) => table.columnOf(heading));
    return table.rows.flatMap(
      (cells, index) => {
        var _a;
        return columns.some((column) => textOf(cells[column]) !== "") ? jobIn(table, index + 2, (_a = formulas[index + 1]) != null ? _a : []) : [];
      }
    );
  }

  // src/menu/misplaced.ts
  var isBanner = (cell) => String(cell).startsWith(BANNER_START);
  var isDrawn = (heading) => ["status", "last run"].includes(comparable(heading));
  function formerRow(row, before, after) {
    const sameCells = (former) => after.headings.filter((heading, column) => {
      const text = cellText(after.cellAt(row, column));
      return text !== "" && !isDrawn(heading) && text === cellText(before.cellAt(former, before.columnOf(String(heading))));
    }).length;
    const candidates = [row, ...before.rows.map((_, index) => index + 1)];
    const scores = candidates.map(sameCells);
    const best = Math.max(...scores);
    return best > 0 ? candidates[scores.indexOf(best)] : -1;
  }
  function intendedHeadings(written, before, after) {
    const banner = written.find(({ cell }) => isBanner(cell));
    const isAstray = after.headings.filter(isBanner).length > before.headings.filter(isBanner).length;
    const missing = before.headings.find((old) => old !== "" && !isBanner(old) && after.columnOf(String(old)) < 0);
    return after.headings.map((heading) => isAstray && heading === (banner == null ? void 0 : banner.cell) ? missing != null ? missing : heading : heading);
  }
  function lacksTextUnder(heading, before, cells) {
    const present = /* @__PURE__ */ new Set(["", ...cells.map(cellText)]);
    const isGone = (cell, column) => (isBanner(before.headings[column]) ? "" : before.headings[column]) === heading && !present.has(cellText(cell));
    const mayBeHit = (row) => heading === "" || row.filter((cell) => cell !== "").length <= 2;
    return before.rows.some((row) => mayBeHit(row) && row.some(isGone));
  }
  function inspect(written, before, formulas, after) {
    const repairs = [];
    const doubtedHeadings = [];
    const isOurs = (row, column) => {
      const text = cellText(after.cellAt(row, column));
      return written.some(
        (write) => cellText(write.cell) === text && (text !== "" || write.row === row && write.column === column)
      );
    };
    for (const [column, shown] of intendedHeadings(written, before, after).entries()) {
      if (shown !== after.headings[column]) repairs.push({ row: 0, column, cell: shown });
      const heading = isBanner(shown) ? "" : shown;
      const source = heading === "" ? -1 : before.columnOf(String(heading));
      const hitRows = after.rows.map((_, index) => index + 1).filter((row) => !isDrawn(heading) && isOurs(row, column));
      const hits = hitRows.map((row) => ({ row, former: formerRow(row, before, after) }));
      const olds = hits.map(({ row, former }) => {
        var _a;
        return {
          row,
          column,
          cell: before.cellAt(former, source),
          formula: (_a = formulas[former]) == null ? void 0 : _a[source]
        };
      });
      repairs.push(...olds.filter(({ row, cell }) => cellText(cell) !== cellText(after.cellAt(row, column))));
      if (hits.some(({ former }) => former < 0 || source < 0)) doubtedHeadings.push(heading);
    }
    const cells = [...after.rows.flat(), ...repairs.map(({ cell }) => cell)];
    return { repairs, isInDoubt: doubtedHeadings.some((heading) => lacksTextUnder(heading, before, cells)) };
  }

  // src/menu/job-board.ts
  var MOST_TRIES = 4;
  var OWN_STATUS = /^((Done|Failed|Not finished|Not run yet|Stopped by Google)\.|Running since |The cell under ")/;
  var RECOVERED = `${JOBS_TAB.name} (recovered)`;
  var HANDED_BACK = `Cells of the tab "${JOBS_TAB.name}" were moved just as a status was written, and one may have been overwritten. The tab "${RECOVERED}" shows them as they were. Put back what is missing, then delete that tab.`;
  function typedIn({ headings, rows }) {
    return [headings, ...rows.map((cells) => cells.map((cell, column) => isDrawn(headings[column]) ? "" : cell))];
  }
  function inRanges(writes) {
    const ranges = [];
    for (const { row, column, cell: value, formula } of writes) {
      const cell = formula || asEntered(value);
      const last = ranges[ranges.length - 1];
      if ((last == null ? void 0 : last.column) === column && last.row + last.cells.length === row) last.cells.push(cell);
      else ranges.push({ row, column, cells: [cell] });
    }
    return ranges;
  }
  function layoutOf({ headings, rows }) {
    const columns = headings.flatMap((heading, column) => {
      if (heading === "" || isBanner(heading)) return [];
      return { column, heading, cells: isDrawn(heading) ? [] : rows.map((cells) => cellText(cells[column])) };
    });
    return JSON.stringify(columns);
  }
  function withOneSyncPerTab(jobs, history) {
    const syncs = jobs.filter(({ kind, problem }) => kind === "sync" && !problem);
    const ranAt = (job) => {
      var _a, _b;
      return (_b = (_a = history.lastRuns.get(job.id)) == null ? void 0 : _a.ranAt) != null ? _b : 0;
    };
    return jobs.map((job) => {
      const rivals = syncs.includes(job) ? syncs.filter(({ tab }) => comparable(tab) === comparable(job.tab)) : [];
      const [keeper = job] = rivals.sort((one, other) => ranAt(other) - ranAt(one));
      if (keeper.id === job.id && JSON.stringify(keeper.options) === JSON.stringify(job.options)) return job;
      const problem = `The cell under "Sheet" needs a change. Another job already fills the tab "${job.tab}".`;
      return { ...job, id: `${job.id}:rival`, problem };
    });
  }
  var JobBoard = class {
    constructor(spreadsheet, table, history = new History(spreadsheet)) {
      this.spreadsheet = spreadsheet;
      this.table = table;
      this.history = history;
      this.formulas = [];
      this.listed = [];
      this.hasHandedBack = false;
      this.clock = new LocalClock(spreadsheet);
      this.readJobs();
    }
    /** As of the last reading. */
    get jobs() {
      return withOneSyncPerTab(this.listed, this.history);
    }
    get shownBanner() {
      var _a;
      return String((_a = this.table.headings[this.bannerColumn()]) != null ? _a : "");
    }
    reread() {
      this.readValues();
      this.readJobs();
    }
    /** Writes what differs from the last reading, and again for as long as people move rows or columns meanwhile. */
    draw() {
      this.recover();
      for (let tries = 0; tries < MOST_TRIES; tries++) {
        const writes = [...this.statusWrites(), ...this.bannerWrites()];
        if (writes.length === 0) break;
        this.history.saveDrawing({ writes, values: typedIn(this.table), formulas: this.formulas });
        this.enter(writes);
        if (this.readBack(writes)) this.history.saveDrawing(void 0);
        if (!this.recover()) break;
      }
      this.banner = void 0;
      if (this.hasHandedBack) throw new Error(HANDED_BACK);
    }
    /** Gives back the cells that an unchecked drawing has hit, in this run or a killed one. Gives whether there was one. */
    recover() {
      const { drawing } = this.history;
      if (!drawing) return false;
      const { sheet } = this.table;
      const before = new TabContents(sheet, drawing.values);
      for (let tries = 1; ; tries++) {
        const { writes, formulas } = this.history.drawing;
        const { repairs, isInDoubt } = inspect(writes, before, formulas, new TabContents(sheet));
        if (isInDoubt || repairs.length > 0 && tries > MOST_TRIES) this.handBack(before);
        if (repairs.length === 0 || tries > MOST_TRIES) break;
        this.history.saveDrawing({ ...drawing, writes: [...writes, ...repairs] });
        this.enter(repairs);
      }
      this.history.saveDrawing(void 0);
      this.reread();
      return true;
    }
    /** Gives whether nothing has moved. A run with no job due writes only the banner, and is spared a call. */
    readBack(writes) {
      const before = this.table;
      if (writes.every(({ row }) => row === 0)) {
        const [headings = []] = before.sheet.getRange("1:1").getValues();
        return headings.every(
          (cell, column) => {
            var _a;
            return cell === (((_a = writes[0]) == null ? void 0 : _a.column) === column ? this.banner : before.cellAt(0, column));
          }
        );
      }
      this.table = new TabContents(before.sheet);
      return layoutOf(this.table) === layoutOf(before);
    }
    handBack({ headings, rows }) {
      var _a;
      if (this.hasHandedBack) return;
      const { spreadsheet } = this;
      const sheet = (_a = spreadsheet.getSheetByName(RECOVERED)) != null ? _a : spreadsheet.insertSheet(RECOVERED, spreadsheet.getNumSheets());
      for (const cells of [headings, ...rows]) sheet.appendRow(cells.map(asEntered));
      SpreadsheetApp.flush();
      this.hasHandedBack = true;
    }
    readValues() {
      this.table = checkHeadings(new TabContents(this.table.sheet), JOBS_TAB);
    }
    /** Values and formulas take a call each. They belong together if the formulas are the same before and after. */
    readJobs() {
      this.formulas = this.table.range.getFormulas();
      for (let tries = 0; tries < MOST_TRIES && this.formulas.flat().some(Boolean); tries++) {
        const before = JSON.stringify(this.formulas);
        this.readValues();
        this.formulas = this.table.range.getFormulas();
        if (JSON.stringify(this.formulas) === before) break;
      }
      this.listed = jobsIn(this.table, this.formulas);
    }
    enter(writes) {
      const { sheet, headings } = this.table;
      for (const { row, column, cells } of inRanges(writes)) {
        if (column >= headings.length && column >= sheet.getMaxColumns()) sheet.insertColumnAfter(column);
        sheet.getRange(row + 1, column + 1, cells.length, 1).setValues(cells.map((cell) => [cell]));
      }
    }
    statusWrites() {
      const byRow = new Map(this.jobs.map((job) => [job.row, job]));
      const times = [...this.history.lastRuns.values()].map(({ ranAt }) => cellText(new Date(ranAt)));
      const writes = [];
      const isOwn = (text) => OWN_STATUS.test(text) || times.includes(text);
      const drawColumn = (heading, cellOf) => {
        const column = this.table.columnOf(heading);
        for (let row = 1; row <= this.table.rows.length; row++) {
          const [job, shown] = [byRow.get(row + 1), cellText(this.table.cellAt(row, column))];
          const wanted = job ? cellOf(job) : "";
          if (cellText(wanted) !== shown && (job || isOwn(shown))) writes.push({ row, column, cell: wanted });
        }
      };
      drawColumn("Status", (job) => this.statusOf(job));
      drawColumn("Last run", (job) => this.timeOf(job));
      return writes;
    }
    statusOf({ id, problem }) {
      const lastRun = this.history.lastRuns.get(id);
      return problem != null ? problem : lastRun ? statusText(lastRun) : "Not run yet.";
    }
    timeOf({ id }) {
      const lastRun = this.history.lastRuns.get(id);
      return lastRun ? new Date(lastRun.ranAt) : "";
    }
    /** The first banner goes to the right of the headings. */
    bannerColumn() {
      const { headings } = this.table;
      const column = headings.findIndex(isBanner);
      return column < 0 ? headings.length : column;
    }
    bannerWrites() {
      if (this.banner === void 0 || this.banner === this.shownBanner) return [];
      return [{ row: 0, column: this.bannerColumn(), cell: this.banner }];
    }
  };

  // src/menu/run-job.ts
  var MOST_KILLS = 2;
  var LONGEST_BACKOFF_MS = 36e5;
  var PAUSES = {
    deadline: "There was more to do than fits in one run.",
    "rate-limit": "The API asked us to slow down.",
    quota: "The API's or Google's allowance for today is used up.",
    network: "The API could not be reached.",
    sheets: "Google Sheets was too busy to answer.",
    waiting: "The API is still preparing its answer."
  };
  var KEY_IN_ADDRESS = "The address holds an API key, which everyone who sees this spreadsheet can read. Paste the address into API > Store an API key, and then take the key out of the cell.";
  var counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
  function summaryOf(status) {
    if ("rows" in status) return `${counted(status.rows, "row")} fetched.`;
    const failed = status.failed > 0 ? ` ${counted(status.failed, "row")} failed: the tab says why beside each.` : "";
    return `${counted(status.filled, "row")} filled.${failed}`;
  }
  function backedOff({ begunAt }) {
    return Date.now() + Math.min((Date.now() - begunAt) / 4, LONGEST_BACKOFF_MS);
  }
  function reportOf(status, run, board) {
    var _a;
    const { state, reason, retryAt, warnings } = status;
    if (state === "dry-run") {
      return { state: "done", result: 'Done. Nothing was sent or written, since the cell under "dryRun" says so.' };
    }
    if (state === "complete" || state === "fresh") {
      const { added, changed, removed } = status;
      const result2 = state === "fresh" ? "Done. It was up to date already." : `Done. ${summaryOf(status)}`;
      return { state: "done", result: result2, added, changed, removed, warnings };
    }
    const why = state === "busy" ? "Another run is at work on this tab." : PAUSES[reason != null ? reason : ""];
    const when = retryAt ? ` after ${board.clock.format(retryAt.getTime())}` : "";
    const result = `Not finished. ${why != null ? why : "The API has a problem at the moment."} The next run${when} goes on from here.`;
    const resumeAt = (_a = retryAt == null ? void 0 : retryAt.getTime()) != null ? _a : reason === "deadline" ? Date.now() : backedOff(run);
    return { state: "paused", resumeAt, result, warnings };
  }
  function unlessFinished({ options }, { kills, begunAt }, { clock }) {
    return kills && options.mode === "append" && !options.everySeconds ? { dailyAt: clock.format(begunAt, "HH:mm") } : {};
  }
  function failure(error, resumeAt) {
    return { state: "failed", resumeAt, result: `Failed. ${explain(error)}` };
  }
  function callLibrary(job, sheet, run, board) {
    try {
      const status = job.kind === "sync" ? syncToSheet({ ...unlessFinished(job, run, board), ...job.options, sheet }) : fillSheet({ ...job.options, sheet });
      return reportOf(status, run, board);
    } catch (error) {
      return failure(error, error.retryable ? backedOff(run) : void 0);
    }
  }
  function attempt(job, run, board) {
    var _a;
    const { spreadsheet } = board;
    if (job.problem) return failure(job.problem);
    try {
      const sheet = spreadsheet.getSheetByName(job.tab);
      if (sheet) return callLibrary(job, sheet, run, board);
      if (job.kind === "fill")
        return failure(`There is no tab named "${job.tab}". A fill needs one with rows to look up.`);
      const report = callLibrary(job, spreadsheet.insertSheet(job.tab, spreadsheet.getNumSheets()), run, board);
      const madeAnew = `The tab "${job.tab}" was gone, so there is a new one. If you renamed it, type its new name under "Sheet".`;
      return run.hasFinishedBefore ? { ...report, warnings: [madeAnew, ...(_a = report.warnings) != null ? _a : []] } : report;
    } catch (error) {
      return failure(error, backedOff(run));
    }
  }
  function record(history, jobId, run, { result, warnings = [], ...report }) {
    const ended = {
      ...run,
      ...report,
      result: shortened(result),
      warnings: shortened(warnings.map(inPlainWords).join(" "))
    };
    history.saveRun(jobId, ended);
    return ended;
  }
  function beginRun(job, { history, clock }) {
    var _a;
    const previous = history.lastRuns.get(job.id);
    const continued = (previous == null ? void 0 : previous.resumeAt) === void 0 ? void 0 : previous;
    const ranAt = Date.now();
    const run = {
      tab: job.tab || `Row ${job.row}`,
      state: "running",
      result: `Running since ${clock.format(ranAt)}.`,
      ranAt,
      begunAt: (_a = continued == null ? void 0 : continued.begunAt) != null ? _a : ranAt,
      kills: continued == null ? void 0 : continued.kills,
      hasFinishedBefore: (previous == null ? void 0 : previous.state) === "done" || (previous == null ? void 0 : previous.hasFinishedBefore)
    };
    history.saveRun(job.id, run);
    return run;
  }
  var holdsKey = (url) => typeof url === "string" && Object.values(apiKeysIn(url)).some((value) => !value.includes("{"));
  function finishRun(job, run, board) {
    const { warnings = [], ...report } = attempt(job, run, board);
    const aboutKey = holdsKey(job.options.url) ? [KEY_IN_ADDRESS] : [];
    return record(board.history, job.id, { ...run, kills: 0 }, { ...report, warnings: [...warnings, ...aboutKey] });
  }
  function recordKilledRuns(history) {
    const killed = [...history.lastRuns].filter(([, { state }]) => state === "running");
    return killed.map(([jobId, run]) => {
      var _a;
      const kills = ((_a = run.kills) != null ? _a : 0) + 1;
      const report = kills < MOST_KILLS ? { state: "paused", resumeAt: Date.now(), result: "Stopped by Google. The next run goes on from here." } : { state: "failed", result: "Failed. Google stopped it again before it could finish." };
      return record(history, jobId, { ...run, kills }, report);
    });
  }

  // src/menu/run-log.ts
  var KEPT_RUNS = 1e3;
  function logRun(spreadsheet, run) {
    const log = readOrCreateOwnTab(spreadsheet, RUNS_TAB);
    const line = { Time: new Date(run.ranAt), Job: run.tab, Result: run.result };
    const isThisRun = (cells) => Object.entries(line).every(([heading, cell]) => cellText(cells[log.columnOf(heading)]) === cellText(cell));
    if (log.rows.some(isThisRun)) return;
    if (log.rows.length >= KEPT_RUNS) {
      const times = log.rows.map((cells) => Number(cells[log.columnOf("Time")]) || Number.POSITIVE_INFINITY);
      log.sheet.deleteRow(times.indexOf(Math.min(...times)) + 2);
    }
    const { added = "", changed = "", removed = "", warnings = "" } = run;
    log.append({ ...line, Added: added, Changed: changed, Removed: removed, Warnings: warnings });
    SpreadsheetApp.flush();
  }
  function logNewRuns(spreadsheet, history) {
    for (const [jobId, run] of history.lastRuns) {
      if (run.isLogged) continue;
      logRun(spreadsheet, run);
      history.saveRun(jobId, { ...run, isLogged: true });
    }
  }

  // src/menu/runner.ts
  var LATEST_START_MS = 3e5;
  var LOCK_WAIT_MS = 3e3;
  var executionStart = Date.now();
  function openBoard(spreadsheet, history) {
    const table = readOwnTab(spreadsheet, JOBS_TAB);
    if (table) return new JobBoard(spreadsheet, table, history);
    throw new Error(
      `There is no tab named "${JOBS_TAB.name}". If it was renamed, give it that name back. Otherwise choose API > New import.`
    );
  }
  function whileLocked(work) {
    const lock = LockService.getDocumentLock();
    if (!lock.tryLock(LOCK_WAIT_MS)) return void 0;
    try {
      return work();
    } finally {
      lock.releaseLock();
    }
  }
  function runJobs(board, choose) {
    const runs = recordKilledRuns(board.history);
    const started = [];
    const troubles = troubleWith(() => board.recover());
    const log = () => logNewRuns(board.spreadsheet, board.history);
    const draw = () => board.draw();
    while (troubles.length === 0 && Date.now() - executionStart < LATEST_START_MS) {
      const waiting = board.jobs.filter((job2) => !started.some(({ id }) => id === job2.id));
      const job = choose(waiting, board);
      if (!job) break;
      started.push(job);
      troubleWith(log);
      const run = beginRun(job, board);
      troubleWith(draw);
      runs.push(finishRun(job, run, board));
      troubles.push(...troubleWith(() => board.reread()));
    }
    if (troubles.length === 0) troubles.push(...troubleWith(draw));
    troubles.push(...troubleWith(log));
    const refilledTabs = started.filter(({ problem }) => !problem).map(({ tab }) => tab);
    board.history.forgetUnlistedJobs(
      [...board.jobs, ...started].map(({ id }) => id),
      refilledTabs
    );
    return { runs, troubles };
  }
  function dueAt({ id, isOn, schedule, problem }, { history, clock }) {
    const lastRun = history.lastRuns.get(id);
    if (!isOn) return Number.POSITIVE_INFINITY;
    if ((lastRun == null ? void 0 : lastRun.resumeAt) !== void 0) return lastRun.resumeAt;
    if (!lastRun && (schedule || problem)) return 0;
    return lastRun && schedule ? nextTime(schedule, lastRun.begunAt, clock) : Number.POSITIVE_INFINITY;
  }
  var longestWaiting = (jobs, board) => {
    var _a;
    return (_a = jobs.map((job) => ({ job, since: dueAt(job, board) })).filter(({ since }) => since <= Date.now()).sort((one, other) => one.since - other.since)[0]) == null ? void 0 : _a.job;
  };

  // src/menu/by-hand.ts
  var BUSY = "Jobs are running right now. Try again in a few minutes, with API > Run selected jobs.";
  var NOT_RUN = "Not run: the time was up, or its row was changed meanwhile.";
  var HOW_TO_GO_ON = `To go on now, click its row in the tab "${JOBS_TAB.name}", and choose API > Run selected jobs.`;
  function runByHand(spreadsheet, wanted) {
    const isWanted = (job) => wanted.some(({ id }) => id === job.id);
    const startedAt = Date.now();
    const outcome = whileLocked(() => {
      const board = openBoard(spreadsheet);
      return { history: board.history, ...runJobs(board, (jobs) => jobs.find(isWanted)) };
    });
    if (!outcome) return BUSY;
    const lines = wanted.map(({ id, tab, row }) => {
      const run = outcome.history.lastRuns.get(id);
      const hasRun = run && run.ranAt >= startedAt;
      const isUnfinished = !hasRun || run.state === "paused";
      return `${tab || `Row ${row}`}: ${hasRun ? statusText(run) : NOT_RUN}${isUnfinished ? ` ${HOW_TO_GO_ON}` : ""}`;
    });
    return [...new Set(lines), ...outcome.troubles].join("\n");
  }
  function runSelectedJobs(spreadsheet) {
    var _a, _b;
    const sheet = spreadsheet.getActiveSheet();
    const { jobs } = openBoard(spreadsheet);
    const isOnJobsTab = comparable(sheet.getName()) === comparable(JOBS_TAB.name);
    const ranges = isOnJobsTab ? (_b = (_a = sheet.getActiveRangeList()) == null ? void 0 : _a.getRanges()) != null ? _b : [] : [];
    const isSelected = ({ row }) => ranges.some((range) => row >= range.getRow() && row <= range.getLastRow()) && !sheet.isRowHiddenByFilter(row);
    const selected = jobs.filter(isSelected);
    const howToSelect = `Go to the tab "${JOBS_TAB.name}", click a cell in the row of each job to run, and choose this again.`;
    const message = selected.length > 0 ? runByHand(spreadsheet, selected) : howToSelect;
    sheet.activate();
    tell("Run selected jobs", message);
  }

  // src/menu/trigger.ts
  var HANDLER = "runApiJobs";
  var TITLE = "Schedule";
  var OFF_BANNER = `${BANNER_START}off. Jobs run only when you choose API > Run selected jobs.`;
  var currentUser = () => Session.getEffectiveUser().getEmail();
  function onBanner({ email, turnedOnAt }, clock, firedAt) {
    const fired = firedAt ? `It last looked for due jobs at ${clock.format(firedAt)}.` : "It has not looked for due jobs yet.";
    return `${BANNER_START}on. ${email} turned it on at ${clock.format(turnedOnAt)}. ${fired}`;
  }
  var ownTriggers = () => ScriptApp.getProjectTriggers().filter((trigger) => trigger.getHandlerFunction() === HANDLER);
  function setSchedule(spreadsheet, isOn) {
    const earlier = ownTriggers();
    if (isOn) {
      readOrCreateOwnTab(spreadsheet, JOBS_TAB);
      ScriptApp.newTrigger(HANDLER).timeBased().everyMinutes(TRIGGER_MINUTES).create();
    }
    new History(spreadsheet).saveScheduleOwner(isOn ? { email: currentUser(), turnedOnAt: Date.now() } : void 0);
    for (const trigger of earlier) ScriptApp.deleteTrigger(trigger);
  }
  function drawBanner(spreadsheet) {
    const table = readOwnTab(spreadsheet, JOBS_TAB);
    if (!table) return;
    const board = new JobBoard(spreadsheet, table);
    const owner = board.history.scheduleOwner;
    board.banner = owner ? onBanner(owner, board.clock) : OFF_BANNER;
    board.draw();
  }
  function askWhetherOn(owner) {
    const terms = "Jobs run under your Google account, also while the spreadsheet is closed. If one fails, Google mails you.";
    if (owner) {
      const question = `The schedule is on. ${owner.email} turned it on. Should it stay on?`;
      return askYesNoCancel(TITLE, `${question}

Yes: ${terms}
No: turn it off.`);
    }
    confirm(TITLE, `The schedule is off. Turn it on?

${terms}`);
    return true;
  }
  function switchSchedule(spreadsheet) {
    const isOn = askWhetherOn(new History(spreadsheet).scheduleOwner);
    setSchedule(spreadsheet, isOn);
    const troubles = troubleWith(() => drawBanner(spreadsheet));
    const what = `Every ${TRIGGER_MINUTES} minutes it runs the jobs that are ticked and due in the tab "${JOBS_TAB.name}".`;
    tell(TITLE, [isOn ? `The schedule is on. ${what}` : "The schedule is off.", ...troubles].join("\n\n"));
  }
  function showIfOff(spreadsheet) {
    const isOff = !new History(spreadsheet).scheduleOwner;
    if (isOff) troubleWith(() => drawBanner(spreadsheet));
    return isOff;
  }
  function ownSchedule({ scheduleOwner: owner }) {
    return (owner == null ? void 0 : owner.email) === currentUser() ? owner : void 0;
  }
  function runOwnSchedule(spreadsheet) {
    const history = new History(spreadsheet);
    const owner = ownSchedule(history);
    if (!owner) {
      console.log("No job was run: the schedule is off, or a colleague runs it. See API > Turn the schedule on or off.");
      for (const trigger of ownTriggers()) ScriptApp.deleteTrigger(trigger);
      return [];
    }
    const board = openBoard(spreadsheet, history);
    board.banner = onBanner(owner, board.clock, Date.now());
    const { runs, troubles } = runJobs(board, (jobs) => {
      const job = longestWaiting(jobs, board);
      return job && ownSchedule(new History(spreadsheet)) ? job : void 0;
    });
    const failed = runs.filter(({ state }) => state === "failed");
    return [...failed.map((run) => `${run.tab}: ${statusText(run)}`), ...troubles];
  }
  function runDueJobs(spreadsheet) {
    var _a;
    const failures = (_a = whileLocked(() => runOwnSchedule(spreadsheet))) != null ? _a : [];
    if (failures.length > 0) throw new Error(failures.join("\n"));
  }

  // src/menu/new-import.ts
  var TITLE2 = "New import";
  var LONGEST_TAB_NAME = 100;
  var LONGEST_QUOTE = 300;
  function withoutKeys(text, keys) {
    return keys.reduce((rest, { value }) => rest.split(value).join("[hidden]"), text);
  }
  function isTakenForData(page, { host, keys }) {
    var _a;
    const [record2, ...others] = (_a = page == null ? void 0 : page.items) != null ? _a : [];
    if (!page || others.length > 0 || !isWholeAnswer(record2, page)) return true;
    const shown = withoutKeys(JSON.stringify(record2), keys).slice(0, LONGEST_QUOTE);
    return askYesNoCancel(
      TITLE2,
      `${host} did not answer with a list, but with this:

${shown}

Is that your data? It would make one row.`
    );
  }
  function isWholeAnswer(record2, { response }) {
    try {
      return JSON.stringify(response.json()) === JSON.stringify(record2);
    } catch {
      return false;
    }
  }
  function confirmTryingKey(error, { host, keys }) {
    const message = withoutKeys(messageOf(error), keys);
    if (isRefusedKey(error) && keys.length === 0) return `${host} did not let us in. Details: ${message}

`;
    if (!isRefusedKey(error) && !mayBeRefusal(error)) throw new Error(`Nothing was imported. ${message}`);
    const question = keys.length > 0 ? `That key did not work at ${host}. ${message}

Try another?` : `That address cannot be imported as it is. ${message}

Does it need an API key?`;
    confirm(TITLE2, question);
    return "";
  }
  function askForList(choices) {
    return ask(TITLE2, `The answer holds more than one list. Type the one that you want: ${choices}`, (typed) => {
      if (choices.includes(`"${typed}"`)) return typed;
      throw new Error("That is not one of them.");
    });
  }
  function makeReadable(typed) {
    let address = typed;
    let items;
    for (; ; ) {
      const { page, error } = tryFirstPage(address, { auth: "stored", items });
      if (!error && isTakenForData(page, address)) return { address: withoutUnnamedKey(TITLE2, address), items };
      const choices = error && listsOffered(error);
      if (choices) items = askForList(choices);
      else if (error) address = askForKey(TITLE2, typed, confirmTryingKey(error, address));
      else {
        confirm(TITLE2, "Does the API need a key, or another one?");
        address = askForKey(TITLE2, typed);
      }
    }
  }
  function askForTab(spreadsheet, jobs, { url, host }) {
    var _a;
    const [, lastWord] = (_a = /\/([a-z][\w-]*)(?:\.\w+)?\/?$/i.exec(url.replace(/^.*?\/\/[^/]*|[?#].*/g, ""))) != null ? _a : [];
    const suggestion = lastWord != null ? lastWord : host;
    return ask(TITLE2, `That works. What should the new tab be called? Leave this blank for "${suggestion}".`, (typed) => {
      const name = typed || suggestion;
      if (name.length > LONGEST_TAB_NAME) throw new Error(`A tab's name has ${LONGEST_TAB_NAME} characters at most.`);
      const isTaken = isOwnTab(name) || spreadsheet.getSheetByName(name) || jobs.some(({ tab }) => comparable(tab) === comparable(name));
      if (isTaken) throw new Error(`There is already a tab or a job named "${name}". Type another name.`);
      return name;
    });
  }
  function askForSchedule() {
    const question = `When should it be brought up to date? For example:

daily 03:00
every 6 hours
every 30 minutes

Leave this blank to run it only by hand.`;
    return ask(TITLE2, question, parseSchedule);
  }
  function addJob(spreadsheet, cells, items) {
    let table = readOrCreateOwnTab(spreadsheet, JOBS_TAB);
    if (items && table.columnOf("items") < 0) table = table.withColumnAfter("Last run", "items");
    table.append({ On: true, Kind: "sync", ...cells, ...items && { items } });
    const added = jobsIn(new TabContents(table.sheet)).filter(({ tab }) => tab === cells.Sheet);
    const checkbox = SpreadsheetApp.newDataValidation().requireCheckbox().build();
    for (const { row } of added) table.sheet.getRange(row, table.columnOf("On") + 1).setDataValidation(checkbox);
    return added;
  }
  function newImport(spreadsheet) {
    var _a;
    const table = readOwnTab(spreadsheet, JOBS_TAB);
    readOwnTab(spreadsheet, RUNS_TAB);
    const question = `Paste the web address of the list that you want, such as https://api.example.com/orders

The address will show in a cell, so leave any API key out of it. If one is needed, have it ready: Google ends these questions after about five minutes.`;
    const { address, items } = makeReadable(ask(TITLE2, question, parseAddress));
    confirmReplacing(TITLE2, address);
    const tab = askForTab(spreadsheet, table ? jobsIn(table) : [], address);
    const schedule = askForSchedule();
    storeKeys(address);
    const cells = { Sheet: tab, URL: address.url, Schedule: schedule ? scheduleText(schedule) : "" };
    const added = addJob(spreadsheet, cells, items);
    const isScheduleOff = showIfOff(spreadsheet);
    const result = runByHand(spreadsheet, added);
    (_a = spreadsheet.getSheetByName(tab)) == null ? void 0 : _a.activate();
    const lastStep = schedule && isScheduleOff ? "\n\nOne step is left: choose API > Turn the schedule on or off." : "";
    const stored = address.keys.length > 0 ? ` Its API key is stored for ${address.host}, and is in no cell.` : "";
    tell(TITLE2, `${result}

The job has a row in the tab "${JOBS_TAB.name}".${stored}${lastStep}`);
  }

  // src/menu/index.ts
  function runMenuItem(item) {
    try {
      checkLibrary();
      checkPermissions();
      item(SpreadsheetApp.getActive());
    } catch (error) {
      if (error instanceof Cancelled) return;
      tell("API", explain(error));
      if (error instanceof MissingPermission) ScriptApp.requireAllScopes(ScriptApp.AuthMode.FULL);
    }
  }
  function onOpen() {
    addApiMenu();
  }
  function addApiMenu() {
    SpreadsheetApp.getUi().createMenu("API").addItem("New import", "apiMenuNewImport").addItem("Store an API key", "apiMenuStoreKey").addItem("Run selected jobs", "apiMenuRunSelected").addItem("Turn the schedule on or off", "apiMenuSwitchSchedule").addToUi();
    troubleWith(() => showIfOff(SpreadsheetApp.getActive()));
  }
  function runApiJobs() {
    checkLibrary();
    checkPermissions();
    runDueJobs(SpreadsheetApp.getActive());
  }
  function apiMenuNewImport() {
    runMenuItem(newImport);
  }
  function apiMenuStoreKey() {
    runMenuItem(storeApiKey);
  }
  function apiMenuRunSelected() {
    runMenuItem(runSelectedJobs);
  }
  function apiMenuSwitchSchedule() {
    runMenuItem(switchSchedule);
  }
  return __toCommonJS(stdin_exports);
})();
return (ApiMenu_.functions = bundle);
}
ApiMenu_();

/*! gas-fetch-with-retry 3.0.0

MIT License

Copyright (c) 2026 The gas-fetch-with-retry authors

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.
*/
