local util = {}

function util.pair(first, second) return first, second end

function util.forward(first, second) return util.pair(first, second) end

function util.second(...)
  local _, second = ...
  return second
end

return util
