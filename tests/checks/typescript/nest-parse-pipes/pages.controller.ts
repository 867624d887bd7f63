import { Controller, Get, Param, ParseIntPipe, Query, Render, Res } from '@nestjs/common';
import { Response } from 'express';

@Controller('pages')
export class PagesController {
  @Get(':number')
  @Render('parcel')
  async parcel(@Param('number', ParseIntPipe) number: number, @Query('note') note: string) {
    return { number, note, title: 'Parcel' };
  }

  @Get()
  town(@Query('town') town: string, @Res() response: Response) {
    return response.render('town', { town });
  }
}
