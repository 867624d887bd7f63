local util = require "lib.util"
local Box = require("lib.box")

local function source() return "TAINT" end
local function sink(value) print(value) end

local label, text = util.pair("safe", source())
sink(label) -- expect: clean
sink(text) -- expect: custom-taint
local kept, forwarded = util.forward("safe", source())
sink(kept) -- expect: clean
sink(forwarded) -- expect: custom-taint

sink(Box.new(source()):get()) -- expect: custom-taint
sink(Box.new("safe"):get()) -- expect: clean

local record = { name = "safe", note = source() }
sink(record.name) -- expect: clean
sink(record["note"]:upper()) -- expect: custom-taint

local words = {}
table.insert(words, source())
for _, word in ipairs(words) do
  sink(word) -- expect: custom-taint
end
sink(table.concat(words, ",")) -- expect: custom-taint
sink(util.second("safe", source())) -- expect: custom-taint

local _, result = pcall(util.second, "safe", source())
sink(result) -- expect: custom-taint

if 0 then sink(source()) end -- expect: custom-taint
if nil then sink(source()) end -- expect: clean

local value = "safe"
goto done
value = source()
::done::
sink(value) -- expect: clean
