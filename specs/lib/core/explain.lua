-- Puts what the replay found into a student's words.
local native = require "native"
local failure = require "core.failure"
local util = require "core.util"

local show, plural = util.show, util.plural
local MOST_TERMS_SHOWN, MOST_STEPS_SHOWN, MOST_CHOICES_SHOWN = 5, 6, 4

local explain = {}

explain.SIGN0 = {
  mistake = "a zero score is always a mistake", negative = "sign(0) = -1", positive = "sign(0) = +1",
  random = "sign(0) is a coin toss",
}

---@param value number
---@return string
local function factor(value)
  return (value < 0 and "(%s)" or "%s"):format(show(value + 0.0))
end

---"0*1 + 1*2 = 2", or just the total for a long sum.
---@param w number[]
---@param x number[]
---@return string
function explain.sum(w, x)
  local terms, total = {}, 0.0
  for j = 1, #w do
    total = total + w[j] * x[j]
    if #w <= MOST_TERMS_SHOWN then
      terms[j] = factor(w[j]) .. "*" .. factor(x[j])
    end
  end
  return (#terms > 0 and table.concat(terms, " + ") .. " = " or "") .. show(total)
end

---@param case Case
---@param i integer
---@param w number[]
---@param sign0 string
---@return string
function explain.score(case, i, w, sign0)
  local x, y = case:row(i)
  local tie = native.side(w, x) == 0 and (" (%s)"):format(explain.SIGN0[sign0]) or ""
  return ("example %d scores %s and its label is %+d%s"):format(i, explain.sum(w, x), y, tie)
end

---@param run Run
---@param i integer
---@param w number[]
---@return number[]
local function corrected(run, i, w)
  local x, y = run.case:row(i)
  return util.map(w, function(value, j) return value + run.options.eta * y * x[j] end)
end

---@param run Run
---@param found table
---@return number[] w as it stood when the fault was made
function explain.weights_before(run, found)
  return run.kept < run.recorded and run.w or run:weights(math.min(found.update - 1, run.kept))
end

---@type table<string, fun(run: Run, found: table, w: number[]): string>
local wordings = {}

function wordings.correct(run, found, w)
  return ("Update %d corrects an example that was right: with w = %s,\n%s."):format(found.update, show(w),
    explain.score(run.case, found.example, w, found.sign0))
end

function wordings.step(run, found, w)
  local wanted, got = corrected(run, found.example, w), run:weights(found.update)
  local detail = ""
  for j = #w, 1, -1 do
    if show(wanted) == show(got) and not util.close({ wanted[j] }, { got[j] }, 1e-6) then
      detail = (": w[%d] is %.12g, not %.12g"):format(j - 1, got[j], wanted[j])
    end
  end
  return ("Update %d corrects example %d, so w should go from %s to %s,\nbut it recorded %s%s."):format(
    found.update, found.example, show(w), show(wanted), show(got), detail)
end

function wordings.skipped(run, found, w)
  return ("Update %d corrects example %d, but a mistake comes before it in the cycle: with w = %s,\n%s.")
    :format(found.update, run:examples()[found.update], show(w),
      explain.score(run.case, found.example, w, found.sign0))
end

function wordings.left(run, found, w)
  return ("until_correct is set, but after update %d it left an example that was still wrong:\nwith w = %s, %s.")
    :format(found.update - 1, show(w), explain.score(run.case, found.example, w, found.sign0))
end

function wordings.cycle(run, found)
  return ("No single order of the examples, gone through again and again, gives its first %d updates.\n"
    .. "They correct the examples %s."):format(found.update,
      table.concat(run:examples(), ", ", 1, found.update))
end

function wordings.result(run, _, w)
  return ("It leaves w = %s, but after the %s that it recorded, w was %s."):format(show(run.w),
    plural(run.recorded, "update"), show(w))
end

function wordings.stop(run, found, w)
  local text = ("It stopped after %s with w = %s,\nbut %s."):format(plural(run.recorded, "update"), show(w),
    explain.score(run.case, found.example, w, found.sign0))
  if run.options.order ~= "random-pick" then return text end
  return ("%s\nWith that many mistakes left, %d right picks in a row cannot be luck."):format(text,
    run.options.patience)
end

function wordings.count(run)
  return ("It returned %d after recording %s."):format(run.count, plural(run.recorded, "update"))
end

function wordings.limit(run)
  return ("max_updates is %d, but it made update %d."):format(run.options.max_updates,
    run.options.max_updates + 1)
end

---Fails the check with one of a run's findings.
---@param run Run
---@param found table
function explain.raise(run, found)
  local lags = found.kind == "step" and util.close(run:weights(found.update - 1), run:weights(found.update))
  failure.raise { kind = found.kind, run = run, finding = found,
    hint = lags and "Is pla_record_update called after the update, and with the weights that it changed?" or nil,
    words = function() return wordings[found.kind](run, found, explain.weights_before(run, found)) end }
end

---The same failure, told as the effect of an earlier call.
---@param found Failure
---@return Failure
function explain.as_stale(found)
  return failure.new(util.merged(found, { kind = "stale", words = false, message =
    "This call is right as the first in its process, but not after other calls.\n" .. failure.message(found) }))
end

---@param i integer
---@param w number[]
---@return string
local function update_text(i, w)
  return ("example %d, w = %s"):format(i, show(w))
end

---The examples that must be corrected if visited, in cyclic order after `previous`.
---@param run Run
---@param w number[]
---@param previous integer
---@param sign0 string
---@return integer[]
local function mistakes_after(run, w, previous, sign0)
  local found = {}
  for k = 1, run.case.n do
    local i = (previous + k) % run.case.n
    if run.case.examples:slice(i, 1):mistakes(w, run.case.x0, sign0) > 0 then found[#found + 1] = i end
    if #found > MOST_CHOICES_SHOWN then break end
  end
  return found
end

---@param run Run
---@param found table
---@param w number[]
---@return string
local function legal_step(run, found, w)
  if found.kind == "limit" then return "stops" end
  if found.kind == "count" then return "returns " .. run.recorded end
  if found.kind == "result" then return "w is still " .. show(w) end
  if found.kind == "cycle" then return "the next mistake in the same order" end
  if found.kind == "step" or found.kind == "left" then
    return update_text(found.example, corrected(run, found.example, w))
  end
  local choices = mistakes_after(run, w, run:examples()[found.update - 1] or -1, found.sign0)
  if #choices == 0 then return found.kind == "correct" and "stops" or "corrects a tie" end
  if run.options.order == "cyclic" or #choices == 1 then
    return update_text(choices[1], corrected(run, choices[1], w))
  end
  table.sort(choices)
  return "one of the examples " .. table.concat(choices, ", ") .. (#choices > MOST_CHOICES_SHOWN and ", ..." or "")
end

---The run beside a legal one, up to its first wrong step.
---@param run Run
---@param found table its first finding
---@return table[] steps
function explain.steps(run, found)
  if run.kept < run.recorded and found.update > run.kept then return {} end
  local steps, examples = {}, run:examples()
  for t = math.max(1, found.update - MOST_STEPS_SHOWN + 1), found.update do
    local wrong = t == found.update
    steps[#steps + 1] = {
      number = t, wrong = wrong,
      yours = examples[t] and update_text(examples[t], run:weights(t))
        or found.kind == "count" and "returns " .. run.count
        or found.kind == "result" and "stops with w = " .. show(run.w) or "stops",
      legal = wrong and legal_step(run, found, run:weights(t - 1)) or "the same",
    }
  end
  return steps
end

return explain
