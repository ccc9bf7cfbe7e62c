-- A model is PLA with some of its rules replaced. It explains a run if it could have made it.
local native = require "native"
local util = require "core.util"

local model = {}

---The rules that a model may replace. Vectors have x0, or its weight, first.
local HOOKS = {
  scored = "function", -- (x) -> the row that is scored
  score = "function", -- (w, x, state) -> a number; or nil where either decision would do
  wrong = "function", -- (usual, visit) -> true, false or nil for either; see `decide`
  added = "function", -- (x, y) -> what an update adds, before eta
  moves = "function", -- (before, step, after, state) -> whether an update may do that
  start = "function", -- (trace) -> the first w
  resume = "number", -- the row that the scan goes to after an update
  leaves = "function", -- (last, final) -> whether pla_train may leave that in w
  stored = "function", -- (w) -> what goes into the pocket
  keeps = "function", -- (counts, matches, start) -> whether pocket may return that; see `keeps_rightly`
  counts_apart = "boolean", -- pocket may have the fault in its picks or its counts alone
  stops_anywhere = "boolean", ignores_limit = "boolean", any_count = "boolean",
  only = "string", -- the one function, or order, that it applies to
}

---@param candidate any
function model.validate(candidate)
  util.demand_fields("a model", candidate, HOOKS)
end

local MOST_VALUES, MOST_UPDATES = 400, 400
local IMPLAUSIBLE_STOP = 1e-16
local RIGHT_RULES = {}

---A run as plain tables, or nil if it is too large to model or has no record.
---@param run Run
---@return table?
function model.trace(run)
  local case = run.case
  if run.trace or case.n * case.d > MOST_VALUES or run.recorded > math.min(run.kept, MOST_UPDATES) then
    return run.trace
  end
  local trace = { run = run, x = {}, y = {}, w = {}, examples = run:examples(), options = run.options }
  for i = 0, case.n - 1 do trace.x[i], trace.y[i] = case:row(i) end
  for t = 0, run.kept do trace.w[t] = run:weights(t) end
  run.trace = trace
  return trace
end

---@param rules table
---@param w number[]
---@param x number[]
---@param state table
---@return integer? side nil where it could be either
local function side_of(rules, w, x, state)
  if not rules.score then return native.side(w, rules.scored and rules.scored(x) or x) end
  local score = rules.score(w, x, state)
  return score and (score > 0 and 1 or score < 0 and -1 or 0)
end

---@param rules table
---@param trace table
---@param w number[]
---@param i integer
---@param state table `sign0`, and whatever the hooks keep
---@return boolean? wrong
local function decide(rules, trace, w, i, state)
  state.i = i
  local side, y, usual = side_of(rules, w, trace.x[i], state), trace.y[i], nil
  if side == 0 and state.sign0 ~= "random" then
    usual = state.sign0 == "mistake" or (state.sign0 == "positive") ~= (y == 1)
  elseif side and side ~= 0 then
    usual = side ~= y
  end
  if not rules.wrong then return usual end
  return rules.wrong(usual, { side = side, y = y, i = i, n = trace.run.case.n, state = state })
end

---Goes round from state.at to `example`, and says whether that could be the next one corrected.
---@param rules table
---@param trace table
---@param w number[]
---@param example integer
---@param state table
---@return boolean
local function scans_to(rules, trace, w, example, state)
  local n = trace.run.case.n
  for _ = 0, 2 * n do
    local i = state.at
    local wrong = decide(rules, trace, w, i, state)
    state.at = (i + 1) % n
    if i == example and wrong ~= false then return true end
    if wrong then return false end
  end
  return false
end

---@param rules table
---@param trace table
---@param t integer
---@param before number[]
---@param state table
---@return boolean
local function explains_update(rules, trace, t, before, state)
  local i, after = trace.examples[t], trace.w[t]
  if trace.options.order == "cyclic" and not (trace.options.until_correct and i == trace.examples[t - 1]) then
    if not scans_to(rules, trace, before, i, state) then return false end
    state.at = rules.resume and rules.resume % trace.run.case.n or state.at
  elseif decide(rules, trace, before, i, state) == false then
    return false
  end
  local x, y = trace.x[i], trace.y[i]
  local added = rules.added and rules.added(x, y)
  local step = util.map(added or x, function(value) return trace.options.eta * (added and 1 or y) * value end)
  state.updates = t
  if rules.moves then return rules.moves(before, step, after, state) end
  return model.adds(before, step, after)
end

---Whether after = before + step, to within float's rounding of either.
---@param before number[]
---@param step number[]
---@param after number[]
---@return boolean
function model.adds(before, step, after)
  for j = 1, #before do
    if math.abs(before[j] + step[j] - after[j]) > 1e-5 * (math.abs(before[j]) + math.abs(step[j])) then
      return false
    end
  end
  return true
end

---@param rules table
---@param trace table
---@param w number[]
---@param state table
---@return boolean
local function may_stop(rules, trace, w, state)
  local n, wrong = trace.run.case.n, 0
  if rules.stops_anywhere or #trace.examples >= trace.options.max_updates then return true end
  for k = 0, n - 1 do
    if decide(rules, trace, w, (state.at + k) % n, state) then wrong = wrong + 1 end
  end
  return wrong == 0
    or trace.options.order == "random-pick" and (1 - wrong / n) ^ trace.options.patience >= IMPLAUSIBLE_STOP
end

---@param counts { low: integer, high: integer }[] for w0, w1, ...
---@param matches boolean[] which of them were returned
---@return boolean
local function keeps_first_best(counts, matches)
  return util.any(counts, function(kept, k)
    return matches[k] and util.all(counts, function(other, t)
      return t == k or other.high > kept.low or t > k and other.high == kept.low
    end)
  end)
end

---@param rules table
---@param trace table
---@param start number[]
---@param sign0 string
---@return { low: integer, high: integer }[]
local function count_mistakes(rules, trace, start, sign0)
  local counts = {}
  for t = 0, #trace.examples do
    local count, state = { low = 0, high = 0 }, { sign0 = sign0, updates = t, trace = trace }
    for i = 0, trace.run.case.n - 1 do
      local wrong = decide(rules, trace, t == 0 and start or trace.w[t], i, state)
      count.low, count.high = count.low + (wrong and 1 or 0), count.high + (wrong == false and 0 or 1)
    end
    counts[t + 1] = count
  end
  return counts
end

---@param rules table
---@param counting table the rules that mistakes are counted with
---@param trace table
---@param start number[]
---@param sign0 string
---@return boolean
local function keeps_rightly(rules, counting, trace, start, sign0)
  local matches = {}
  for t = 0, #trace.examples do
    local w = t == 0 and start or trace.w[t]
    matches[t + 1] = util.close(rules.stored and rules.stored(w) or w, trace.run.w)
  end
  return (rules.keeps or keeps_first_best)(count_mistakes(counting, trace, start, sign0), matches, start)
end

---@param rules table
---@param trace table
---@param reading table `sign0`; for pocket also the rules that it `picks` and `counts` with
---@return boolean
local function explains_training(rules, trace, reading)
  local run, is_pocket = trace.run, trace.run.name == "pocket_train"
  -- Pocket may correct any mistake, so for its picks the widest meaning of a tie is the one to try.
  local state = { sign0 = is_pocket and "mistake" or reading.sign0, at = 0, updates = 0, trace = trace }
  local picks = reading.picks or rules
  local start = rules.start and rules.start(trace) or trace.w[0]
  if run.recorded > trace.options.max_updates and not rules.ignores_limit then return false end
  local w = start
  for t = 1, #trace.examples do
    if not explains_update(picks, trace, t, w, state) then return false end
    w = trace.w[t]
  end
  if run.ended ~= "returned" then return true end
  if run.count ~= run.recorded and not rules.any_count then return false end
  if not is_pocket then return (rules.leaves or util.close)(w, run.w) and may_stop(rules, trace, w, state) end
  local counting = reading.counts or rules
  for _, sign0 in ipairs { "negative", "positive" } do
    state.sign0 = sign0
    if may_stop(picks, trace, w, state) or may_stop(counting, trace, w, state) then
      return keeps_rightly(rules, counting, trace, start, reading.sign0)
    end
  end
  return false
end

---@param rules table
---@param run Run
---@param sign0 string
---@return boolean
local function explains_predictions(rules, run, sign0)
  local state = { updates = 0 }
  local at_zero = ({ mistake = 0, negative = -1, positive = 1 })[sign0]
  return util.all(run.predictions, function(sign, row)
    state.i = row - 1
    local side = side_of(rules, run.options.w, (run.case:row(row - 1)), state)
    local wanted = side == 0 and at_zero or side ~= 0 and side
    return math.abs(sign) <= 1 and (not wanted or sign == wanted)
  end)
end

---The ways in which a model may be at work in one function.
---@param rules table
---@param name string
---@param conventions string[]
---@return table[]
function model.readings(rules, name, conventions)
  local readings = {}
  for _, sign0 in ipairs(conventions) do
    readings[#readings + 1] = { sign0 = sign0 }
    if name == "pocket_train" and (rules.scored or rules.score or rules.wrong) then
      readings[#readings + 1] = { sign0 = sign0, counts = RIGHT_RULES }
      if not (rules.added or rules.moves) and rules.counts_apart ~= false then
        readings[#readings + 1] = { sign0 = sign0, picks = RIGHT_RULES }
      end
    end
  end
  return readings
end

---@param rules table
---@param run Run one that model.trace accepts, or one of pla_predict
---@param reading table
---@return boolean
function model.explains(rules, run, reading)
  local order = run.name == "pla_predict" and "cyclic" or run.options.order
  if rules.only and rules.only ~= run.name and rules.only ~= order then return false end
  if run.name == "pla_predict" then return explains_predictions(rules, run, reading.sign0) end
  return explains_training(rules, model.trace(run), reading)
end

model.RIGHT_RULES = RIGHT_RULES

return model
