import asyncio
import queue
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed


def source():
    return "TAINT"


def sink(x):
    print(x)


async def soon(value):
    return value


async def tasks():
    stock, comment = await asyncio.gather(soon("twelve"), soon(source()))
    sink(stock)  # expect: clean
    sink(comment)  # expect: flow
    sink(await asyncio.wait_for(asyncio.create_task(soon(source())), 1))  # expect: flow
    sink(await asyncio.to_thread(second, source(), "safe"))  # expect: clean


def second(first, other):
    return other


def work(name, comment):
    sink(name)  # expect: clean
    sink(comment)  # expect: flow


def threads():
    thread = threading.Thread(target=work, args=("ann", source()))
    thread.start()
    thread.join()
    waiting = queue.Queue()
    waiting.put(source())
    sink(waiting.qsize())  # expect: clean
    sink(waiting.get())  # expect: flow
    with ThreadPoolExecutor() as pool:
        sink(pool.submit(second, "safe", source()).result())  # expect: flow
        sink(pool.submit(second, source(), "safe").result())  # expect: clean
        sink(pool.submit(second, "safe", other=source()).result())  # expect: flow
        sink(list(pool.map(second, ["safe"], [source()])))  # expect: flow
        for future in as_completed([pool.submit(source)]):
            sink(future.result())  # expect: flow


asyncio.run(tasks())
threads()
