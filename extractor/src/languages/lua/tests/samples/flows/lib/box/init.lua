local Box = {}
Box.__index = Box

function Box.new(content) return setmetatable({ content = content }, Box) end

function Box:get() return self.content end

return Box
