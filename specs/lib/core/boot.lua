-- Builds the world that a spec runs in, runs the spec, and returns the grader's entry points.
local native, settings = ...

local loaded = { native = native, settings = settings }
local grading = false

---Runs a module once: one under specs/lib/, or else a file beside the spec.
---@param name string
---@return any
function _G.require(name)
  if loaded[name] == nil then
    local chunk, is_library = native.module(name)
    -- A file that is first read while grading would be missing from the spec's hash, and from bundles.
    if grading and not is_library then error(("require '%s' at the top of the spec"):format(name), 2) end
    loaded[name] = chunk() or true
  end
  return loaded[name]
end

---Numbers first, then everything else by its text.
---@param a any
---@param b any
---@return boolean
local function key_before(a, b)
  if type(a) == "number" and type(b) == "number" then return a < b end
  if type(a) ~= type(b) then return type(a) == "number" or type(b) ~= "number" and type(a) < type(b) end
  return tostring(a) < tostring(b)
end

---Lua's own order differs from run to run, and reports must not.
---@param t table
---@return fun(): any, any
function _G.pairs(t)
  local keys, at = {}, 0
  for key in next, t do keys[#keys + 1] = key end
  table.sort(keys, key_before)
  return function()
    at = at + 1
    if keys[at] ~= nil then return keys[at], t[keys[at]] end
  end
end

local attach = setmetatable

---A finalizer would run beyond the reach of the time limit.
---@param t table
---@param metatable? table
---@return table
function _G.setmetatable(t, metatable)
  if metatable and rawget(metatable, "__gc") ~= nil then error("a spec cannot use __gc", 2) end
  return attach(t, metatable)
end

setmetatable(_G, {
  __index = function(_, name) error(("there is no name '%s'; is it misspelt?"):format(name), 2) end,
})

local declare = require "core.declare"
local failure = require "core.failure"
local random = require "core.random"
local remarks = require "core.remarks"
local student = require "core.student"
local engine = require "core.engine"

_G.math.random, _G.math.randomseed = random.lua_random, nil
_G.assignment, _G.check, _G.drop = declare.assignment, declare.check, declare.drop
_G.extends, _G.diagnosis = declare.extends, declare.diagnosis
_G.expect, _G.fail = failure.expect, failure.fail
_G.student, _G.reference = student.student, student.reference
_G.data = require "core.data"
_G.for_each = require("core.trial").for_each
_G.answer, _G.note = remarks.answer, remarks.note

declare.load(settings.name)
grading = true

return { describe = declare.describe, prepare = engine.prepare, grade = engine.grade }
