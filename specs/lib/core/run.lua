-- A run: what one call did.
local convention = require "core.convention"
local util = require "core.util"

---@class Run
---@field name string the function that was called
---@field case Case
---@field options table
---@field ended string "returned", or what else happened
---@field count integer what it returned
---@field recorded integer how often it called pla_record_update
---@field w number[]
---@field predictions? integer[]
local Run = {}
Run.__index = Run

---@return integer[] examples the one corrected by each update, from 0
function Run:examples()
  return self.record:examples()
end

---@param updates integer
---@return number[] w after that many updates
function Run:weights(updates)
  return self.record:weights(updates)
end

---The mistakes that the final w certainly makes.
---@param case? Case the examples to count on; the run's own by default
---@param sign0? string
---@return integer
function Run:errors(case, sign0)
  return ((case or self.case).examples:mistakes(self.w, self.case.x0, sign0 or convention.in_force()))
end

---@return integer? example one of those mistakes
function Run:mistake()
  return (select(2, self.case.examples:mistakes(self.w, self.case.x0, convention.in_force())))
end

---What the replay finds, earliest first; empty for a legal run.
---@param sign0? string
---@return { kind: string, update: integer, example: integer?, tie: boolean }[]
function Run:findings(sign0)
  sign0 = sign0 or convention.in_force()
  self.replayed = self.replayed or {}
  if not self.replayed[sign0] then
    local findings = self.record:replay(sign0)
    table.sort(findings, function(a, b) return a.update < b.update or a.update == b.update and a.rank < b.rank end)
    for _, found in ipairs(findings) do found.sign0 = sign0 end
    self.replayed[sign0] = findings
  end
  return self.replayed[sign0]
end

---Whether it was stopped for going on past max_updates. Its record is still good.
---@return boolean
function Run:overran()
  return self.ended == "too-many-updates" and self.recorded > self.options.max_updates
end

---Whether it ran out of a budget that the case did not choose, on data that may need more.
---@return boolean
function Run:cut_short()
  return not self.case.max_updates and self.count == self.options.max_updates
    and self.count <= self.case:bound() and self.case:bound() < math.huge
end

---@return number length of the final w
function Run:norm()
  local squared = 0
  for _, value in ipairs(self.w) do squared = squared + value * value end
  return math.sqrt(squared)
end

---@return number[] lengths of w after each update
function Run:norms()
  return self.record:norms()
end

---@return boolean
function Run:left_zero()
  return not util.is_zero(self.w)
end

return Run
