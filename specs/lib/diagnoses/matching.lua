-- Tries a model on a failing run and on the probes.
local legal = require "checks.legal"
local model = require "diagnoses.model"
local util = require "core.util"

local matching = {}

---A coin is tried only for a program that has shown one, as it would excuse too much.
---@return string[]
local function conventions()
  local tossed = student.sign0() == "random" or util.find(legal.pocket_conventions(), "random")
  return { "mistake", "negative", "positive", tossed and "random" or nil }
end

---@param run Run
---@return boolean
local function can_be_modelled(run)
  return run.name == "pla_predict" or model.trace(run) ~= nil
end

---@param rules table a model
---@param run Run
---@return boolean
function matching.explains_run(rules, run)
  return can_be_modelled(run) and util.any(model.readings(rules, run.name, conventions()),
    function(reading) return model.explains(rules, run, reading) end)
end

local fitting = {} -- by list of probes, then by model: the readings that explain them all

---Whether one reading of the model explains the probes, and the run too unless that is too large to model.
---@param rules table a model
---@param run Run
---@param probes Run[]
---@return boolean
function matching.explains_all(rules, run, probes)
  fitting[probes] = fitting[probes] or {}
  local known = fitting[probes][rules]
  local readings = known or model.readings(rules, run.name, conventions())
  local function explains_run(reading) return not can_be_modelled(run) or model.explains(rules, run, reading) end
  if not util.any(readings, explains_run) then return false end
  fitting[probes][rules] = known or util.filter(readings, function(reading)
    return util.all(probes, function(probe) return can_be_modelled(probe) and model.explains(rules, probe, reading) end)
  end)
  return util.any(fitting[probes][rules], explains_run)
end

return matching
