-- Mistakes that are told by a symptom, or by a further experiment, and not by a model. Each takes the
-- evidence and returns true, or nil to leave the question open.
local calls = require "core.calls"
local convention = require "core.convention"
local legal = require "checks.legal"
local spec = require("core.declare").spec
local util = require "core.util"

local symptoms = {}

---@param name string
---@param case Case
---@return Run
local function run_alone(name, case)
  return calls.with("mode", "alone", student.try, name, case)
end

---@param evidence Evidence
---@return boolean
local function is_training(evidence)
  return #evidence.probes > 0 and evidence.run.name ~= "pla_predict"
end

---@param run Run
---@return boolean
local function is_idle(run)
  return run.recorded == 0 and not run:left_zero()
end

---A function that is not written yet never leaves w = 0 either. It is told apart by its company:
---pla_predict is not written, or PLA works and only pocket is idle.
---@param evidence Evidence
---@return boolean?
function symptoms.tie_never_wrong(evidence)
  if not symptoms.idle(evidence) then return nil end
  if evidence.run.name == "pocket_train" then return evidence.named["tie-never-wrong"] end
  if not student.has "pla_predict" then return nil end
  local opposites = data.rows { { 1, 1, 1, 1 }, { -1, -1, -1, 1 }, w = { 0, 1, 1, 1 } }
  local signs = run_alone("pla_predict", opposites).predictions
  return signs and signs[1] ~= signs[2] or nil
end

---Many models would explain a function that does nothing, and each would mislead.
---@param evidence Evidence
---@return boolean?
function symptoms.idle(evidence)
  return is_training(evidence) and util.all(evidence.probes, is_idle) or nil
end

---@param evidence Evidence
---@return boolean?
function symptoms.tie_convention(evidence)
  if evidence.kind == "convention" then return convention.certain or nil end
  -- Pocket has kept to a meaning of sign(0), but not to one that this spec accepts.
  return evidence.lawful and evidence.run.name == "pocket_train" and #spec.sign0 < 3
    and (evidence.kind == "best" or evidence.failure.finding and evidence.failure.finding.tie) or nil
end

---Whether a run is lawful but for updates that it counted and did not record.
---@param run Run
---@return boolean
local function has_only_gaps(run)
  if run.count == run.recorded then return not legal.fault(run) end
  local finished = run.name ~= "pla_train" or run.count == run.options.max_updates or run:errors() == 0
    or run.options.order == "random-pick"
  return run.count > run.recorded and run.count <= run.options.max_updates and finished
end

---@param evidence Evidence
---@return boolean?
function symptoms.updates_not_recorded(evidence)
  if evidence.kind == "unrecorded" then return true end
  return is_training(evidence) and util.all(evidence.probes, has_only_gaps)
    and util.any(evidence.probes, function(run) return legal.fault(run, { step = true, result = true }) end) or nil
end

local FEWEST_UPDATES_OF_A_CAP = 8

---Where no end is in sight it gives up, after many updates, at a point that does not depend on
---max_updates or on the picks.
---@param evidence Evidence
---@return boolean?
function symptoms.hidden_cap(evidence)
  local run = evidence.run
  if not is_training(evidence) or run.recorded < FEWEST_UPDATES_OF_A_CAP then return nil end
  local first = legal.fault(run)
  if not first or first.kind ~= "stop" then return nil end
  local picks = run.options.order == "random-pick"
  local endless = legal.endless { max_updates = 10 * run.recorded + 100, count_only = true, order = run.options.order,
    patience = picks and util.find(spec.varies, "patience") and 500 or nil }
  local stopped = run_alone(run.name, endless).recorded
  return stopped >= FEWEST_UPDATES_OF_A_CAP and stopped < endless.max_updates
    and run_alone(run.name, endless:with { max_updates = stopped + 1, seed = picks and 2 or 1 }).recorded == stopped
    or nil
end

---A random pick stops with mistakes left because one row never comes up.
---@param evidence Evidence
---@return boolean?
function symptoms.never_draws(evidence)
  if evidence.kind ~= "stop" or evidence.run.options.order ~= "random-pick" or symptoms.idle(evidence) then
    return nil
  end
  local case, seen, rows = data.tight(5, student.sign0(), { order = "random-pick", max_updates = 1000 }), {}, 0
  calls.together(function()
    for seed = 1, 200 do
      local run = student.try("pla_train", case:with { seed = seed })
      if run.ended ~= "returned" then return end
      for _, i in ipairs(run:examples()) do rows, seen[i] = rows + (seen[i] and 0 or 1), true end
    end
  end)
  return rows == case.n - 1 or nil
end

---A random pick stops too soon or too late, and not because it spends its budget on visits.
---@param evidence Evidence
---@return boolean?
function symptoms.wrong_patience(evidence)
  local run = evidence.run
  if evidence.kind == "patience" then return true end
  if not is_training(evidence) or run.options.order ~= "random-pick" or evidence.kind ~= "stop" then return nil end
  local ample = legal.endless { max_updates = 100000, order = "random-pick", patience = 4 }
  for seed = 1, util.find(spec.varies, "patience") and 8 or 0 do
    local made = run_alone(run.name, ample:with { seed = seed, count_only = true }).recorded
    if run_alone(run.name, ample:with { seed = seed, max_updates = made + 1 }).recorded < made then return nil end
  end
  return util.all(evidence.probes, function(probe)
    return not legal.fault(probe, { correct = true, step = true, count = true, result = true })
  end) or nil
end

return symptoms
