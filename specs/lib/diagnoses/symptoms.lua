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
  if evidence.kind == "convention" then return convention.certain and not evidence.shows.correct or nil end
  -- Pocket has kept to a meaning of sign(0), but not to one that this spec accepts.
  return evidence.lawful and evidence.run.name == "pocket_train" and #spec.sign0 < 3
    and (evidence.kind == "best" or evidence.failure.finding and evidence.failure.finding.tie) or nil
end

---Whether a run is lawful but for updates that it counted and did not record.
---@param run Run
---@return boolean
local function has_only_gaps(run)
  if run.recorded == 1 and run.count <= 1 then return true end -- one call, at the end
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
    and util.any(evidence.probes, function(run)
      return run.count > run.recorded and legal.fault(run, { step = true, result = true })
    end) or nil
end

---The runs of a case under seeds from 1, in one process; fewer if one does not return.
---@param case Case
---@param count integer
---@return Run[]
local function repeats_of(case, count)
  return calls.together(function()
    local runs = {}
    for seed = 1, count do
      runs[seed] = student.try("pla_train", case:with { seed = seed })
      if runs[seed].ended ~= "returned" then return { table.unpack(runs, 1, seed - 1) } end
    end
    return runs
  end)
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
  if stopped < FEWEST_UPDATES_OF_A_CAP or stopped >= endless.max_updates then return nil end
  local again = endless:with { max_updates = stopped + 1 }
  local runs = picks and repeats_of(again, 4) or { run_alone(run.name, again) }
  return util.all(runs, function(other) return other.recorded == stopped end) or nil
end

---@param evidence Evidence
---@return boolean?
function symptoms.hidden_cap_alone(evidence)
  return is_training(evidence) and not util.any(evidence.probes, function(run) return legal.fault(run) end)
    and symptoms.hidden_cap(evidence) or nil
end

---@param evidence Evidence
---@param order string
---@return boolean
local function stops_wrongly_in(evidence, order)
  return is_training(evidence) and evidence.run.options.order == order and not evidence.shows.correct
    and not evidence.shows.step and (evidence.kind == "stop" or evidence.kind == "patience")
end

---Random picks hide which scores were summed. But where one of two rows is a thousand times the other,
---a carried score drowns the small row, whichever its place and label, and never the large one.
---@param evidence Evidence
---@return boolean?
function symptoms.carries_scores(evidence)
  if not evidence.shows.correct or evidence.shows.step or evidence.run.options.order ~= "random-pick" then
    return nil
  end
  return util.all({ { 0, 1 }, { 1, 1 }, { 0, -1 }, { 1, -1 } }, function(layout)
    local small, label = table.unpack(layout)
    local case = data.build(2, 1, function(i)
      return { i == small and label or -1000 * label }, i == small and label or -label
    end, { x0 = 0, order = "random-pick", max_updates = 3 })
    local drowned = 0
    for seed = 1, 5 do
      local run = run_alone("pla_train", case:with { seed = seed })
      local found = legal.fault(run, { correct = true })
      if found and found.example ~= small then return false end
      drowned = drowned + (found and 1 or 0)
    end
    return drowned > 0
  end) or nil
end

---A random order stops with mistakes left because some row never comes up.
---@param evidence Evidence
---@return boolean?
function symptoms.never_draws(evidence)
  if stops_wrongly_in(evidence, "random-cycle") then
    local case = data.tight(7, student.sign0(), { order = "random-cycle", max_updates = 1000 })
    return run_alone("pla_train", case:with { order = "cyclic" }).recorded == case.n
      and util.any(repeats_of(case, 12), function(run) return run.recorded < case.n end) or nil
  end
  if not stops_wrongly_in(evidence, "random-pick") then return nil end
  local case, seen, rows = data.tight(5, student.sign0(), { order = "random-pick", max_updates = 1000 }), {}, 0
  for _, run in ipairs(repeats_of(case, 100)) do
    for _, i in ipairs(run:examples()) do rows, seen[i] = rows + (seen[i] and 0 or 1), true end
  end
  local missed = evidence.failure.finding and evidence.failure.finding.example or 0
  local beyond_reach = missed >= 32 and util.all(evidence.run:examples(), function(i) return i < missed end)
  return rows == case.n - 1 or beyond_reach and not symptoms.wrong_patience(evidence) or nil
end

---Where four picks in five are mistakes, six right ones in a row are rare.
---A count that is never reset, or a budget spent on visits, ends the run all the same.
---@param evidence Evidence
---@return boolean?
function symptoms.miscounts_streak(evidence)
  if not stops_wrongly_in(evidence, "random-pick") or not util.find(spec.varies, "patience") then return nil end
  local case = require("checks.chance").stream(5, "random-pick"):with { patience = 6, max_updates = 60 }
  return #util.filter(repeats_of(case, 12), function(run) return run.recorded < case.max_updates end) > 9 or nil
end

---@param evidence Evidence
---@return boolean?
function symptoms.wrong_patience(evidence)
  if not stops_wrongly_in(evidence, "random-pick") or symptoms.miscounts_streak(evidence) then return nil end
  if evidence.kind == "patience" then return true end
  if not util.find(spec.varies, "patience") or evidence.shows.count or evidence.shows.result then return nil end
  local case = legal.endless { order = "random-pick", patience = 500, max_updates = 20000, count_only = true }
  return util.any(repeats_of(case, 3), function(run) return run.recorded < case.max_updates end) or nil
end

return symptoms
