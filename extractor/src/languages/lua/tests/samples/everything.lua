#!/usr/bin/env lua
-- Every kind of node.
local json, pairs = require "json", pairs
local limit <const>, file <close> = 0x10, io.open("a\tb")
global *
global total = 0
local Shape = { sides = 3, ["first" .. 1] = nil; true, false, ... }

function Shape.new(...) return setmetatable({ ... }, Shape) end
function Shape:area(scale) return #self * -scale ^ 2, not self[1] end

local function sum(items)
  local result;
  for key, item in pairs(items) do
    if item == nil then goto skip elseif key ~= 1 and (item or 0) > limit then break else result = item end
    ::skip::
  end
  for index = 10, 1, -1 do items[index], result = result, items[index] end
  for word in json.words([[a b]]) do print(word) end
  while result do do result = nil end end
  repeat local done = Shape.new():area(2) until done
  return function() return result end
end

return { sum = sum }
