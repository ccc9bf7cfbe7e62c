-- Usage: lua5.4 mutate.lua PROGRAM.c FOLDER
-- Writes each mutant of the program to FOLDER/PROGRAM-K.c, and prints its name, a tab and what
-- changed. A mutant differs in one place on one line. Some will not compile.

local path, folder = assert(arg[1]), assert(arg[2])

local swaps = {
  ["<"] = { "<=", ">" }, ["<="] = { "<", ">" }, [">"] = { ">=", "<" }, [">="] = { ">", "<" },
  ["=="] = { "!=" }, ["!="] = { "==" }, ["&&"] = { "||" }, ["||"] = { "&&" }, ["!"] = { "" },
  ["+"] = { "-" }, ["-"] = { "+" }, ["*"] = { "+" }, ["/"] = { "*" }, ["%"] = { "/" },
  ["+="] = { "-=", "=" }, ["++"] = { "--" }, ["--"] = { "++" },
  ["true"] = { "false" }, ["false"] = { "true" }, ["break"] = { "continue" },
  ["continue"] = { "break" }, ["calloc"] = { "malloc" },
}

-- Longest first, so that "->" is not taken for a minus.
local token_patterns = {
  "^[%a_][%w_]*", "^%d[%w.]*", "^%->", "^[<>=!+%-*/|]=", "^&&", "^||", "^%+%+", "^%-%-", "^.",
}

local function next_token(line, at)
  for _, pattern in ipairs(token_patterns) do
    local token = line:match(pattern, at)
    if token then return token end
  end
end

local function replacements(token)
  local number = token:match("^%d") and tonumber(token)
  if number then return { number + 1, number - 1 } end
  return swaps[token] or {}
end

local function mutate_tokens(line, emit)
  local at = 1
  while at <= #line do
    local token = next_token(line, at)
    for _, other in ipairs(replacements(token)) do
      emit(line:sub(1, at - 1) .. other .. line:sub(at + #token))
    end
    at = at + #token
  end
end

-- Each pattern has three captures, and the middle one is replaced.
local rewrites = {
  { "^(.*for %(.-; .- <=? [^;]+)()(;.*)$", " - 1" }, -- a bound
  { "^(%s*)(double)( %w+ = .*)$", "int" },
  { "^(%s*)(long)( %w+ = .*)$", "short" },
  { "^(.*)(%f[%w]%w+%->x0)(.*)$", "1" },
  { "^(.*)( %* x0)(.*)$", "" },
  { "^(.*)(%f[%w]%w+%->eta)(.*)$", "1" },
  { "^(.*%->)(n)(%f[^%w_].*)$", "d" },
  { "^(.*%->)(d)(%f[^%w_].*)$", "n" },
  { "^(.*if )(%b())(.*)$", "(1)" },
  { "^(.*if )(%b())(.*)$", "(0)" },
  { "^(.*while %()(.- && )(.*)$", "" },
  { "^(.*while %(.*)( && .*)(%).*)$", "" },
  { "^(%s*)()(%a[%w_]* %w+ = 0.*;)$", "static " },
}

local function mutate_line(line, emit)
  mutate_tokens(line, emit)
  for _, rewrite in ipairs(rewrites) do
    local before, _, after = line:match(rewrite[1])
    if before then emit(before .. rewrite[2] .. after) end
  end
  local indentation, statement = line:match("^(%s+)([^}%s].*;)$")
  if statement and not statement:match("^return") then
    emit(indentation .. "; // " .. statement)
  end
end

local function read_code()
  local file <close> = assert(io.open(path))
  -- The opening comment holds labels that are true only of the original. Its lines are kept empty,
  -- so that the numbers of the others stay.
  local text = file:read("a"):gsub("/%*.-%*/", function(comment)
    return (comment:gsub("[^\n]", ""))
  end)
  local lines = {}
  for line in text:gmatch("(.-)\n") do lines[#lines + 1] = line end
  return lines
end

local lines, program, count = read_code(), path:match("([^/]+)%.c$"), 0

local function write_mutant(number, mutated)
  count = count + 1
  local name, original = ("%s-%03d"):format(program, count), lines[number]
  local file <close> = assert(io.open(("%s/%s.c"):format(folder, name), "w"))
  lines[number] = mutated
  assert(file:write(table.concat(lines, "\n"), "\n"))
  lines[number] = original
  print(("%s\t%s.c:%d %s"):format(name, program, number, mutated:match("^%s*(.*)$")))
end

for number, line in ipairs(lines) do
  if line:match("^%s") then
    mutate_line(line, function(mutated) write_mutant(number, mutated) end)
  end
end
