-- Finds the wrong rule that explains a failure. It looks at behaviour, never at the source, and where
-- no rule fits it names none.
local legal = require "checks.legal"
local model = require "diagnoses.model"
local probes = require "diagnoses.probes"
local spec = require("core.declare").spec
local util = require "core.util"

---@class Evidence what a rule's `explains` gets
---@field kind string the failure's kind
---@field failure Failure
---@field run? Run the failing call
---@field probes Run[] more calls of the same function; empty if they could not be had
---@field lawful boolean whether the right rules explain the run and the probes
---@field shows table<string, boolean> the kinds of finding in the run and the probes
---@field named table<string, boolean> the diagnoses already given to this submission

local named = {}

---@return table[] rules the spec's own, then the library's
local function all_rules()
  local rules, hints = {}, {}
  for _, rule in ipairs(spec.diagnoses) do
    hints[rule.id] = hints[rule.id] or rule.hint
    rules[#rules + 1] = rule
  end
  for _, rule in ipairs(require "diagnoses.rules") do
    rules[#rules + 1] = util.merged(rule, { hint = hints[rule.id or "none"] })
  end
  return rules
end

local rules = all_rules()

---A coin is tried only for a program that has shown one, as it would excuse too much.
---@return string[]
local function conventions()
  local tossed = student.sign0() == "random" or util.find(legal.pocket_conventions(), "random")
  return { "mistake", "negative", "positive", tossed and "random" or nil }
end

local fitting = {} -- by list of probes, then by model: the readings that explain them all

---@param rules_of table a model
---@param run Run
---@param runs Run[] the probes
---@return boolean
local function model_explains(rules_of, run, runs)
  local modelled = run.name == "pla_predict" or model.trace(run)
  fitting[runs] = fitting[runs] or {}
  local known = fitting[runs][rules_of]
  local readings = known or model.readings(rules_of, run.name, conventions())
  local function explains_run(reading) return not modelled or model.explains(rules_of, run, reading) end
  if not util.any(readings, explains_run) then return false end
  fitting[runs][rules_of] = known or util.filter(readings, function(reading)
    return util.all(runs, function(probe)
      return (probe.name == "pla_predict" or model.trace(probe)) and model.explains(rules_of, probe, reading)
    end)
  end)
  return util.any(fitting[runs][rules_of], explains_run)
end

---@param found Failure
---@return Evidence
local function gather(found)
  local run = found.run or nil
  local sound = run and run.record and (run.ended == "returned" or run:overran())
  local runs, ended
  if sound and found.kind ~= "stale" then runs, ended = probes.runs_like(run) end
  -- A function that misuses pla_record_update makes every record look wrong.
  runs, found.cause = runs or {}, ended == "bad-record" and ended or nil
  local shows = {}
  for _, each in ipairs(#runs > 0 and run.name ~= "pla_predict" and { run, table.unpack(runs) } or {}) do
    for _, finding in ipairs(each:findings()) do
      shows[finding.kind] = shows[finding.kind] or legal.fault(each, { [finding.kind] = true }) ~= nil
    end
  end
  return { kind = found.kind, failure = found, run = run, probes = runs, named = named, shows = shows,
    lawful = #runs > 0 and model_explains(model.RIGHT_RULES, run, runs) }
end

local diagnose = {}

---Sets the failure's `rule` to the first that fits, if any does.
---@param found Failure
function diagnose.name(found)
  if found.rule ~= nil then return end
  local evidence = gather(found)
  found.rule, found.unexplained = false, #evidence.probes > 0
  found.basic_fault = evidence.shows.step and "step" or evidence.shows.correct and "correct" or nil
  for _, rule in ipairs(rules) do
    local fits = rule.explains and rule.explains(evidence)
    if fits == nil and #evidence.probes > 0 and not evidence.lawful then
      fits = util.any(rule.models or {}, function(candidate)
        return model_explains(candidate, evidence.run, evidence.probes)
      end)
    end
    if fits then
      found.rule, found.unexplained, named[rule.id or "none"] = rule, rule.vague, true
      return
    end
  end
end

---The cause under which `found` belongs, if `other` is a fault that spreads to it.
---@param found Failure
---@param other Failure
---@return string?
local function cause_in(found, other)
  local from = other.run and other.run.name
  if not other.rule then
    local shared = from == "pla_train" and found.basic_fault and found.run.name == "pocket_train"
    return other.basic_fault and (shared or from == found.run.name) and from .. " " .. other.basic_fault or nil
  end
  local shared = other.rule.spreads == "everywhere" and (from == "pla_train" or from == "pla_predict" and found.rule)
  return other.rule.spreads and (shared or from == found.run.name) and other.rule.id or nil
end

---A wrong score or step shows in many ways that no exact rule covers. Such a failure loses its vague
---name, and gets the `cause` that it follows from.
---@param failures Failure[]
function diagnose.attribute(failures)
  local named_first = util.filter(failures, function(other) return other.rule end)
  for _, other in ipairs(failures) do named_first[#named_first + 1] = not other.rule and other or nil end
  for _, found in ipairs(failures) do
    for _, other in ipairs(found.unexplained and named_first or {}) do
      -- A vague name stands against a nameless failure of the same function.
      local stands = found.rule and not other.rule and other.run and other.run.name == found.run.name
      found.cause = found.cause or not stands and cause_in(found, other) or nil
    end
  end
  for _, found in ipairs(failures) do found.rule = not found.cause and found.rule end
end

return diagnose
