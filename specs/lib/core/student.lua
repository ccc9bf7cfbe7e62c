-- The spec's `student` and `reference`.
local native = require "native"
local Case = require "core.case"
local Run = require "core.run"
local calls = require "core.calls"
local convention = require "core.convention"
local data = require "core.data"
local failure = require "core.failure"
local util = require "core.util"

local student, reference = {}, { available = native.reference ~= nil }

---@param value any a case, or lazy cases that come to exactly one
---@return Case
local function one_case(value)
  if Case.is(value) then return value end
  local cases = type(value) == "table" and data.list(value) or {}
  util.demand(#cases == 1, "a call takes one case, not %s", #cases > 1 and #cases or type(value))
  return cases[1]
end

---Calls a function, and returns the run however it ended.
---@param name string
---@param case Case
---@return Run
function student.try(name, case)
  return setmetatable(calls.call(name, one_case(case)), Run)
end

---@param initial string
---@param rest string
---@return string
local function capitalized(initial, rest)
  return initial:upper() .. rest
end

---Fails the check unless the call returned.
---@param run Run
---@return Run
function student.returned(run)
  if run.ended == "returned" then return run end
  failure.raise { kind = run.ended .. ":" .. (run.line or 0), run = run,
    hint = run.ended == "out-of-time" and "Follow these rows by hand. Which loop's condition can never change?" or nil,
    message = run.message:gsub("^(%l)(%l+ )", capitalized):gsub("[^.\n]$", "%0."), settled = run.ended == "missing" }
end

---@param case Case
---@return Run
function student.pla(case)
  return student.returned(student.try("pla_train", case))
end

---@param case Case
---@return Run
function student.pocket(case)
  return student.returned(student.try("pocket_train", case))
end

---Calls pla_predict on every row.
---@param case Case
---@param w? number[] by default the case's own `w`
---@return integer[] predictions one for each row
function student.predict(case, w)
  case = one_case(case)
  return student.returned(student.try("pla_predict", w and case:with { w = w } or case)).predictions
end

student.sign0 = convention.in_force
student.has = calls.usable
student.together = calls.together

---@param name string
---@return fun(case: Case, sign0?: string): Run
local function reference_function(name)
  return function(case, sign0)
    return setmetatable(calls.call_reference(name, one_case(case), sign0 or convention.in_force()), Run)
  end
end

reference.pla = reference_function "pla_train"
reference.pocket = reference_function "pocket_train"

return { student = student, reference = reference }
