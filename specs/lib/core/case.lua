-- A case: examples, and the options to call a function with. Examples are numbered from 0, as in C;
-- vectors are Lua lists, so w[1] is C's w[0].
local spec = require("core.declare").spec
local util = require "core.util"

local BUDGET_IF_NOT_SEPARABLE = 50
local MOST_UPDATES_BY_DEFAULT = 100000

---@class Case
---@field examples userdata
---@field n integer
---@field d integer
---@field x0 number
---@field separable? boolean a premise: shrinking keeps it so
---@field literal? boolean never shrunk
---@field source? string the data file that it comes from
local Case = {}
Case.__index = Case

---What a spec may set on a case.
Case.FIELDS = {
  x0 = "number", eta = "number", max_updates = "number", order = "string", patience = "number",
  until_correct = "boolean", seed = "number", w = "table", count_only = "boolean",
  read_only = "boolean", separable = "boolean", literal = "boolean", extra = "table",
}

---@param examples userdata
---@param fields table
---@return Case
function Case.new(examples, fields)
  local case = util.merged({ x0 = 1, eta = 1, seed = 1 }, fields)
  case.examples, case.runs, case.solved = examples, {}, nil
  case.n, case.d = examples:size()
  return setmetatable(case, Case)
end

---@param value any
---@return boolean
function Case.is(value)
  return getmetatable(value) == Case
end

---The same examples with other options.
---@param fields table
---@return Case
function Case:with(fields)
  util.demand_fields("a case", fields, Case.FIELDS)
  local copy = Case.new(self.examples, util.merged(self, fields))
  if copy.x0 == self.x0 then copy.solved = self.solved end
  return copy
end

---All of x, x0 included, times a positive factor.
---@param factor number
---@return Case
function Case:scaled(factor)
  local known = self:margin()
  return Case.new(self.examples:scaled(factor),
    util.merged(self, { x0 = self.x0 * factor, normal = false, w_f = known and known.w_f }))
end

---Some of the examples, with the same options.
---@param first integer from 0
---@param count integer
---@return Case
function Case:slice(first, count)
  return Case.new(self.examples:slice(first, count), self)
end

---@return boolean
function Case:is_published_size()
  return self.n <= spec.max_n and self.d <= spec.max_d
end

---@param i integer from 0
---@return number[] x with x0 first
---@return integer y
function Case:row(i)
  local x, y = self.examples:row(i)
  table.insert(x, 1, self.x0)
  return x, y
end

---A generator's separator saves solving for one; it is verified all the same.
---@return { separable: boolean, r2: number, rho2: number?, bound: number?, w_f: number[]? }?
function Case:margin()
  if self.solved == nil then
    local w_f = self.w_f
    if self.normal and self.x0 ~= 0 then
      w_f = table.move(self.normal, 2, self.d + 1, 2, { self.normal[1] / self.x0 })
    end
    self.solved = self.examples:margin(self.x0, w_f and #w_f == self.d + 1 and w_f) or false
  end
  return self.solved or nil
end

---@return number bound R^2 / rho^2, or infinity
function Case:bound()
  local known = self:margin()
  return known and known.bound or math.huge
end

---A round number above the bound, unless its record would be too long to keep.
---@return integer
function Case:budget()
  if self.max_updates then return math.floor(self.max_updates) end
  if self:bound() == math.huge then return BUDGET_IF_NOT_SEPARABLE end
  local room = math.floor(spec.limits.record_mb * 0.9e6 / (8 * (self.d + 2)))
  local budget = 10
  while budget <= self:bound() and budget < MOST_UPDATES_BY_DEFAULT do budget = budget * 10 end
  return math.min(budget, room)
end

---@param n integer
---@return integer
local function default_patience(n)
  local factor = tostring(spec.patience):match "^(.*)n$"
  return math.ceil(factor and tonumber(factor) * n or tonumber(spec.patience))
end

---Everything that a call needs, with the defaults filled in.
---@param name string a function of pla.h
---@return table
function Case:options(name)
  local predicts = name == "pla_predict"
  return {
    examples = self.examples, x0 = self.x0, eta = self.eta, seed = self.seed,
    max_updates = predicts and 0 or self:budget(),
    order = name == "pocket_train" and "random-mistake" or self.order or spec.order,
    patience = self.patience or default_patience(self.n), until_correct = self.until_correct,
    count_only = self.count_only, read_only = self.read_only,
    w = predicts and self.w and table.move(self.w, 1, self.d + 1, 1, {}) or nil,
  }
end

return Case
