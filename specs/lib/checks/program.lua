-- Checks of the program as a C program, whatever it computes.
local calls = require "core.calls"
local failure = require "core.failure"
local legal = require "checks.legal"
local util = require "core.util"

local program = {}

function program.builds()
  local outcome = calls.build()
  if not outcome.built then
    failure.raise { kind = "build", message = outcome.message, file = outcome.file, line = outcome.line, run = false }
  end
end

---@return string[] names pla_train, and pocket_train where there is one
local function trainers()
  legal.must_train "pla_train"
  return { "pla_train", student.has "pocket_train" and "pocket_train" or nil }
end

---A function whose helper is missing is left to the checks that need it.
---@param name string
---@param case Case
---@return Run?
local function run_if_defined(name, case)
  local run = student.try(name, case)
  if run.ended ~= "missing" then return run:overran() and run or student.returned(run) end
end

---@param case Case
function program.memory(case)
  for _, name in ipairs(trainers()) do run_if_defined(name, case) end
end

---@param case Case
function program.inputs(case)
  for _, name in ipairs(trainers()) do
    local run = student.try(name, case:with { read_only = true })
    if run.ended == "wrote-input" then student.returned(run) end
    if run.input_changed then
      failure.raise { kind = "wrote-input", message = name .. " changed the data or the options that it was given." }
    end
  end
end

---@param name string
---@param case Case
local function expect_right(name, case)
  local run = student.try(name, case)
  if run.ended == "missing" then return end
  legal.expect(student.returned(run))
  if name == "pocket_train" then require("checks.pocket").expect_best(run) end
end

---@param name string
---@param case Case
---@return boolean
local function is_right_alone(name, case)
  return (calls.with("mode", "alone", pcall, expect_right, name, case))
end

---The plainest show of state, and one that can be shrunk: the same call, twice.
---@param name string
---@param case Case
local function expect_right_twice(name, case)
  local passed, thrown = calls.together(function()
    if not pcall(expect_right, name, case) then return true end
    return pcall(expect_right, name, case)
  end)
  if not passed then error(failure.is(thrown) and require("core.explain").as_stale(thrown) or thrown, 0) end
end

---A fault of another kind may come and go with the random picks, so a call is held to be spoilt by an
---earlier one only if every case is right alone, under several seeds.
---@param name string
---@param cases Case[]
local function expect_no_state(name, cases)
  local passed, thrown = calls.together(function()
    return pcall(function()
      for _, case in ipairs(cases) do expect_right(name, case) end
    end)
  end)
  if passed then return end
  if not failure.is(thrown) then error(thrown, 0) end
  local culprit = thrown.run.case
  for seed = 1, 4 do
    if not is_right_alone(name, seed == 1 and culprit or culprit:with { seed = seed }) then return end
  end
  if not util.all(cases, function(case) return is_right_alone(name, case) end) then return end
  for_each(cases, function(case) expect_right_twice(name, case) end)
  error(require("core.explain").as_stale(thrown))
end

---Runs each trainer on the cases, and on them again, in one process.
---@param cases any
---@return fun()
function program.second_call(cases)
  return function()
    local list = data.list { cases, cases }
    for _, name in ipairs(trainers()) do
      student.sign0()
      expect_no_state(name, list)
    end
  end
end

return program
