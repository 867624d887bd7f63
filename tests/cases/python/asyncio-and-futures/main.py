import asyncio
from concurrent.futures import ThreadPoolExecutor


def source():
    return "TAINT"


def sanitize(x):
    return "safe"


def sink(x):
    print(x)


async def load(value):
    return value


async def pages(text):
    yield text


def second(first, other):
    return other


async def main():
    stock, comment = await asyncio.gather(load("twelve"), load(source()))
    sink(stock)  # expect: clean
    sink(comment)  # expect: flow
    task = asyncio.create_task(load(source()))
    sink(await asyncio.wait_for(task, 5))  # expect: flow
    sink([page async for page in pages(source())])  # expect: flow
    sink(await asyncio.to_thread(second, "a", source()))  # expect: flow
    with ThreadPoolExecutor() as pool:
        sink(pool.submit(second, "a", source()).result())  # expect: flow
        sink(pool.submit(second, source(), "b").result())  # expect: clean


asyncio.run(main())
sink(asyncio.run(load(source())))  # expect: flow
