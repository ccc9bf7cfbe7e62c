-- A failure is the submission's fault, and is thrown as a tagged value. Anything else that a check
-- throws is the spec's.
local native = require "native"
local calls = require "core.calls"
local util = require "core.util"

local show = util.show

---@class Failure
---@field kind string failures of one kind are "the same" to the shrinker
---@field message? string
---@field words? fun(): string makes the message, if one is ever wanted
---@field run? Run|false the call that it is about; by default the latest
---@field finding? table what the replay found
---@field example? integer the row at fault
---@field hint? string
---@field settled? boolean confirmed and shrunk already, or not to be
---@field original_n? integer
local Failure = {}

local failure = {
  ---@type string? the place of an `expect` that has not been told what to expect
  unfinished = nil,
}

---@param value any
---@return boolean
function failure.is(value)
  return getmetatable(value) == Failure
end

---@param fields table
---@return Failure
function failure.new(fields)
  if fields.run == nil then fields.run = calls.last end
  return setmetatable(fields, Failure)
end

---@param fields table
function failure.raise(fields)
  failure.unfinished = nil
  error(failure.new(fields))
end

---@param found Failure
---@return string
function failure.message(found)
  return found.words and found.words() or found.message
end

---Fails the check, with a message made by string.format.
---@param format string
---@param ... any
function failure.fail(format, ...)
  local message = select("#", ...) > 0 and format:format(...) or tostring(format)
  failure.raise { kind = native.where() or format, message = message }
end

---@param a any
---@param b any
---@return boolean
local function equal(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  return #a == #b and util.all(a, function(value, index) return equal(value, b[index]) end)
end

---expect(actual).equals(wanted), .near(wanted, tolerance), .at_most(limit) or .at_least(limit).
---@param actual any
---@param what? string names the value in the message
---@return table
function failure.expect(actual, what)
  util.demand(actual ~= nil, "expect got nil; is a name misspelt?")
  local earlier, place = failure.unfinished, native.where() or ""
  failure.unfinished = place
  ---@param relation string
  ---@param holds fun(wanted: any, tolerance?: number): boolean
  ---@return function
  local function matcher(relation, holds)
    return function(wanted, tolerance)
      util.demand(type(wanted) == type(actual) and not getmetatable(wanted),
        "expect cannot compare a %s with a %s", type(actual), type(wanted))
      failure.unfinished = earlier
      if holds(wanted, tolerance) then return end
      failure.raise {
        kind = place .. relation .. (what or ""),
        message = ("Expected %s%s%s, but got %s."):format(what and what .. " to be " or "", relation,
          show(wanted), show(actual)),
      }
    end
  end
  return setmetatable({
    equals = matcher("", function(wanted) return equal(actual, wanted) end),
    near = matcher("about ", function(wanted, tolerance)
      return util.close(util.listed(actual), util.listed(wanted), tolerance)
    end),
    at_most = matcher("at most ", function(limit) return actual <= limit end),
    at_least = matcher("at least ", function(limit) return actual >= limit end),
  }, { __index = function(_, name)
    error(("expect has equals, near, at_most and at_least, but no '%s'"):format(name), 0)
  end })
end

return failure
