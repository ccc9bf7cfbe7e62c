-- Runs the checks in order, and assembles the report.
local native = require "native"
local settings = require "settings"
local calls = require "core.calls"
local convention = require "core.convention"
local data = require "core.data"
local declare = require "core.declare"
local failure = require "core.failure"
local random = require "core.random"
local remarks = require "core.remarks"
local trial = require "core.trial"
local util = require "core.util"

local spec = declare.spec
local STATE_CHECK = "second-call"

local engine = {}

---@return table[] checks all of them, or those of --only and those that they need
local function selected_checks()
  local wanted = {}
  for _, id in ipairs(settings.only or {}) do wanted[id] = true end
  for index = #spec.checks, 1, -1 do
    local check = spec.checks[index]
    for _, id in ipairs(wanted[check.id] and check.needs or {}) do wanted[id] = true end
  end
  return util.filter(spec.checks, function(check) return not settings.only or wanted[check.id] end)
end

---Runs part of a check. What it throws, other than a failure, is the spec's fault and ends grading.
---@param check table
---@param action fun()
---@return Failure?
local function protected(check, action)
  native.renew_clock(math.ceil(spec.limits.spec_seconds))
  local passed, thrown = xpcall(action, native.locate)
  if passed or failure.is(thrown) then return not passed and thrown or nil end
  local message = type(thrown) == "string" and thrown or "it threw a " .. type(thrown)
  local located = message:find "^[^\n]-:%d+: " and not message:find "^specs/lib/"
  error(("%s%s (in the check '%s')"):format(located and "" or check.where .. ": ", message, check.id), 0)
end

function engine.prepare()
  for _, check in ipairs(selected_checks()) do
    random.enter("cases of " .. check.id)
    protected(check, function()
      for _, case in ipairs(data.list(check.cases or {}, true)) do case:budget() end
    end)
  end
end

---@param check table
local function run_body(check)
  random.enter(check.id)
  calls.last = nil
  if not check.cases then return check[1]() end
  local cases = data.list(check.cases)
  util.demand(#cases > 0, "there is no case to try, so the check could not fail")
  trial.for_each(cases, check[1])
end

---@param check table
---@param entries table<string, table> those so far, by id
---@return table entry
local function run_check(check, entries)
  local entry = { id = check.id, title = check.title, hidden = check.hidden, max_score = check.points,
    status = "skip", score = 0 }
  for _, id in ipairs(check.needs) do
    if entries[id].status ~= "pass" then
      entry.waits_for, entry.message = id, ("Waits for \"%s\" to pass."):format(id)
      return entry
    end
  end
  local stale_before, remarks_before = trial.stale, remarks.count()
  entry.failure = protected(check, function() run_body(check) end)
  -- A later check's report could otherwise show what the program kept of these cases.
  if check.hidden and calls.build().built then native.reset() end
  if check.hidden then remarks.withdraw(remarks_before) end
  util.demand(entry.failure or not failure.unfinished,
    "%s: expect(...) checks nothing without .equals, .near, .at_most or .at_least", failure.unfinished)
  if entry.failure then
    trial.stale = stale_before
    trial.blame(entry.failure)
  end
  if trial.stale ~= stale_before then trial.stale.origin = check.id end
  entry.status, entry.score = entry.failure and "fail" or "pass", entry.failure and 0 or check.points
  return entry
end

---A check that passed only with a process for each call has shown state. That costs the check about
---state or, where the spec has none, the check that showed it.
---@param entries table<string, table>
local function charge_stale_state(entries)
  local found = trial.stale
  local entry = found and (entries[STATE_CHECK] or entries[found.origin])
  if entry and entry.status == "pass" then
    if entries[found.origin].hidden and not entry.hidden then
      found = failure.new { kind = found.kind, run = false, message = "It showed in a hidden check." }
    end
    entry.status, entry.score, entry.failure = "fail", 0, require("core.explain").as_stale(found)
  end
end

---A fault that comes and goes with the picks can pass for state. It is charged once, where it is plain.
---@param entries table[]
local function pardon_false_state(entries)
  for _, entry in ipairs(entries) do
    local found = entry.failure
    if found and found.kind == "stale" and found.run and trial.fails_by_chance(found.run.name) then
      entry.status, entry.score, entry.failure = "pass", entry.max_score, nil
    end
  end
end

---@param failed table[] entries
local function explain_failures(failed)
  if #failed == 0 then return end
  if not settings.verdict_only then
    local failures = util.map(failed, function(entry) return entry.failure end)
    native.renew_clock(math.ceil(spec.limits.spec_seconds))
    require "diagnoses.diagnose"(failures)
    require "diagnoses.causes"(failures)
  end
  local verdict = require "core.verdict"
  for _, entry in ipairs(failed) do verdict.describe(entry, (declare.find(entry.id))) end
  verdict.fold(failed)
end

local function note_files()
  for _, name in ipairs { "train", "pocket", "test" } do
    local used = data.files_used[name]
    if used and used.remark ~= "" then remarks.note(("%s: %s"):format(used.path, used.remark)) end
    if not used and not settings.only and native.has_file(name) then
      remarks.note(("No check that ran uses --data %s."):format(name))
    end
  end
end

---@return table report the members of the JSON report that the spec decides
function engine.grade()
  local entries = {}
  local report = { format = 1, checks = {} }
  for _, check in ipairs(selected_checks()) do
    entries[check.id] = run_check(check, entries)
    table.insert(report.checks, entries[check.id])
    if settings.verdict_only and entries[check.id].failure then break end
  end
  charge_stale_state(entries)
  pardon_false_state(report.checks)
  report.score, report.max_score = 0, 0
  explain_failures(util.filter(report.checks, function(entry) return entry.failure end))
  for _, entry in ipairs(report.checks) do
    report.score, report.max_score = report.score + entry.score, report.max_score + entry.max_score
    entry.failure = nil
  end
  note_files()
  report.sign0 = convention.name or nil
  return util.merged(report, remarks.made)
end

return engine
